// A small program for trying your functions by hand: make run N=4
#include "overlap.h"

#include <stdio.h>

static void work(int piece)
{
    printf("piece %d\n", piece);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    double snapshot = rank == 0 ? 2.5 : 0;
    if (size > 1)
        save_snapshot(&snapshot, 1, 2, work, MPI_COMM_WORLD);
    int reports[size];
    const int chores = collect_reports(100 + rank, reports, 5, work, MPI_COMM_WORLD);

    double signal[] = {0, rank, rank, rank, 0}, result[5] = {0}, body = rank, force = 0;
    smooth(signal, result, 3, MPI_COMM_WORLD);
    add_forces(&body, &force, 1, MPI_COMM_WORLD);
    printf("rank %d: snapshot %g, %d chores, smoothed %g %g %g, force %.3f\n", rank, snapshot,
           chores, result[1], result[2], result[3], force);

    MPI_Finalize();
    return 0;
}
