// A small program for trying your functions by hand: make run N=4
#include "task_farm.h"

#include <stdio.h>

enum {
    JOBS = 6
};

static void show(int rank)
{
    printf("the tile of rank %d is here\n", rank);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    int picture[size];
    show_tiles(&rank, picture, 1, show, MPI_COMM_WORLD);

    const int jobs[JOBS] = {26, 27, 28, 97, 128, 871};
    int results[3][JOBS] = {0};
    if (size > 1) {
        farm(jobs, results[0], JOBS, MPI_COMM_WORLD);
        farm_fairly(jobs, results[1], JOBS, MPI_COMM_WORLD);
    }
    farm_and_work(jobs, results[2], JOBS, MPI_COMM_WORLD);
    for (int job = 0; rank == 0 && job < JOBS; job++)
        printf("%d takes %d, %d and %d steps\n", jobs[job], results[0][job], results[1][job],
               results[2][job]);

    MPI_Finalize();
    return 0;
}
