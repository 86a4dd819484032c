#include "tree_sum.h"

#include <stdlib.h>

void flat_sum(int *votes, int n, int root, MPI_Comm comm)
{
    // TODO: every other rank sends its votes to the root, which adds them up.
}

void tree_sum(int *votes, int n, int root, MPI_Comm comm)
{
    // TODO: add up in pairs, then pairs of pairs, until the root has the totals.
}

void butterfly_sum(int *votes, int n, MPI_Comm comm)
{
    // TODO: swap subtotals with a new partner in each round, until all have the totals.
}
