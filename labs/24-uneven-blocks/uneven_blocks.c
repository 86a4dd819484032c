#include "uneven_blocks.h"

#include <stdlib.h>

// TODO: the six functions of arithmetic. tests.c shows what they must do; `make test` runs it.

int block_count(int n, int p, int rank)
{
    return 0;
}

int block_start(int n, int p, int rank)
{
    return 0;
}

int block_owner(int i, int n, int p)
{
    return 0;
}

int cyclic_owner(int i, int width, int p)
{
    return 0;
}

int cyclic_place(int i, int width, int p)
{
    return 0;
}

int cyclic_count(int n, int width, int p, int rank)
{
    return 0;
}

int keep_matches(int *values, int n, bool (*matches)(int), int root, MPI_Comm comm)
{
    // TODO: scatter the blocks, filter each, and gather what is left.
    return 0;
}

void deal_cyclic(const int *values, int n, int width, int *mine, int root, MPI_Comm comm)
{
    // TODO: give each rank its items, in one MPI_Scatterv.
}
