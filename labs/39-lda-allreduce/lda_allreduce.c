#include "lda_allreduce.h"

#include <stdlib.h>

void count_all(Model *model, MPI_Comm comm)
{
    // TODO: lda_count(model) counts this rank's tokens. Bring in the others'.
}

void merge_counts(int *counts, const int *before, int n, MPI_Comm comm)
{
    // TODO: one MPI_Allreduce.
}

void sweep_and_merge(Model *model, uint64_t *random, MPI_Comm comm)
{
    // TODO: remember the counts, sample, and merge.
}

void merge_sparse(int *counts, const int *before, int n, MPI_Comm comm)
{
    // TODO: list this rank's changes, gather all the lists, and apply them.
}
