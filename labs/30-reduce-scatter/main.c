// A small program for trying your functions by hand: make run N=4
#include "reduce_scatter.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    const int addresses[] = {0, (rank + 1) % size};
    const int parcels = parcels_for_me(addresses, 2, MPI_COMM_WORLD);

    // One column and one weight a rank. Every element of row i of the matrix is i.
    int counts[size];
    double column[size], weights[size], x = 1, y = 0, velocity = 0;
    for (int i = 0; i < size; i++) {
        counts[i] = 1;
        column[i] = i;
        weights[i] = 1;
    }
    multiply(column, &x, &y, size, counts, MPI_COMM_WORLD);
    train_step(weights, &velocity, column, size, counts, MPI_COMM_WORLD);
    printf("rank %d: %d parcels, y %g, velocity %g, last weight %g\n", rank, parcels, y, velocity,
           weights[size - 1]);

    MPI_Finalize();
    return 0;
}
