// A small program for trying your functions by hand: make run N=4
#include "allgather.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, total;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    const double seconds = 10 + 3 * rank % 5;
    const int place = race_place(seconds, MPI_COMM_WORLD);
    const int sightings[] = {10 * rank, 10 * rank + 1};
    int *all = merge_sightings(sightings, rank % 3, &total, MPI_COMM_WORLD);
    printf("rank %d: %g s, place %d; sightings:", rank, seconds, place);
    for (int i = 0; i < total; i++)
        printf(" %d", all[i]);
    printf("\n");
    free(all);

    MPI_Finalize();
    return 0;
}
