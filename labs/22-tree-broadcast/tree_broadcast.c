#include "tree_broadcast.h"

void flat_broadcast(int *data, int n, int root, MPI_Comm comm)
{
    // TODO: the root sends the array to each other rank.
}

void tree_broadcast(int *data, int n, int root, MPI_Comm comm)
{
    // TODO: in each round, every rank that has the array sends it to one that has not.
}

void pipeline_broadcast(int *data, int n, int piece, int root, MPI_Comm comm)
{
    // TODO: pass each piece down the chain while the next one arrives.
}
