// A small program for trying your functions by hand: make run N=6
#include "tree_broadcast.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    const int root = size / 2;
    int flat = rank, tree = rank, stream[] = {rank, 10 + rank, 20 + rank};
    flat_broadcast(&flat, 1, root, MPI_COMM_WORLD);
    tree_broadcast(&tree, 1, root, MPI_COMM_WORLD);
    pipeline_broadcast(stream, 3, 2, root, MPI_COMM_WORLD);
    printf("rank %d, root %d: flat %d, tree %d, pipeline %d %d %d\n", rank, root, flat, tree,
           stream[0], stream[1], stream[2]);

    MPI_Finalize();
    return 0;
}
