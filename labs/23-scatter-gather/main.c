// A small program for trying your functions by hand: make run N=4
#include "scatter_gather.h"

#include <stdio.h>

static int square(int value)
{
    return value * value;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int values[] = {1, 2, 3, 4, 5, 6, 7};
    const int n = rank == 0 ? 7 : 0;
    apply_all(rank == 0 ? values : NULL, n, square, 0, MPI_COMM_WORLD);
    for (int i = 0; i < n; i++)
        printf("%d squared is %d\n", i + 1, values[i]);

    MPI_Finalize();
    return 0;
}
