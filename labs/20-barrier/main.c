// A small program for trying your functions by hand: make run N=4
#include "barrier.h"

#include <stdio.h>

static int rank;

static void nap(void)
{
    const double until = MPI_Wtime() + 0.1 * (rank + 1);
    while (MPI_Wtime() < until)
        continue;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    const double job = time_job(nap, MPI_COMM_WORLD);
    nap();
    const double arrival = MPI_Wtime();
    fast_barrier(MPI_COMM_WORLD);
    printf("rank %d: the job took %.1f s; I waited %.1f s at the barrier\n", rank, job,
           MPI_Wtime() - arrival);

    MPI_Finalize();
    return 0;
}
