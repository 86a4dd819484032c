// A small program for trying your functions by hand: make run N=4
#include "alltoall.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    int keys[5], total;
    for (int i = 0; i < 5; i++)
        keys[i] = 37 * (5 * rank + i) % (10 * size);
    int *sorted = bucket_sort(keys, 5, 10, &total, MPI_COMM_WORLD);
    printf("rank %d ends with:", rank);
    for (int i = 0; i < total; i++)
        printf(" %d", sorted[i]);
    printf("\n");
    free(sorted);

    MPI_Finalize();
    return 0;
}
