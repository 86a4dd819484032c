// A small program for trying your functions by hand: make run N=4
#include "reduce.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    double rain[] = {1, rank}, total[2] = {0};
    total_rain(rain, total, 2, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("rain: %g and %g\n", total[0], total[1]);

    unsigned hours = 0xffffffU & ~(1U << rank % 24);
    common_hours(&hours, 1, MPI_COMM_WORLD);
    double readings[] = {-rank, rank + 2};
    const Reading best = warmest(readings, 2, 2 * rank, MPI_COMM_WORLD);
    remove_mean(readings, 2, MPI_COMM_WORLD);
    printf("rank %d: hours %06x, warmest %g at %d, from the mean %g and %g\n", rank, hours,
           best.value, best.index, readings[0], readings[1]);

    MPI_Finalize();
    return 0;
}
