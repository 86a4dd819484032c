#include "lda_rotate.h"

#include <stdlib.h>

int pack_counts(const int *counts, int n, int *message)
{
    // TODO: say which form follows, and then write the shorter.
    return 0;
}

void unpack_counts(const int *message, int length, int *counts, int n)
{
    // TODO: undo pack_counts.
}

void pass_counts(int *counts, int n, MPI_Comm comm)
{
    // TODO: pack, exchange with the neighbours, unpack.
}

void sweep_ring(Model *model, uint64_t *random, MPI_Comm comm)
{
    // TODO: sample and pass until the block is home, and then mend the totals.
}

void sweep_overlapped(Model *model, uint64_t *random, MPI_Comm comm)
{
    // TODO: the same, but sample one half of the block while the other travels.
}
