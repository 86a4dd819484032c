// A small program for trying your functions by hand: make run N=6
#include "tree_sum.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    // With one vote in each district, the total is the number of ranks.
    int flat = 1, tree = 1, butterfly = 1;
    flat_sum(&flat, 1, 0, MPI_COMM_WORLD);
    tree_sum(&tree, 1, 0, MPI_COMM_WORLD);
    butterfly_sum(&butterfly, 1, MPI_COMM_WORLD);
    printf("rank %d: flat %d, tree %d, butterfly %d\n", rank, flat, tree, butterfly);

    MPI_Finalize();
    return 0;
}
