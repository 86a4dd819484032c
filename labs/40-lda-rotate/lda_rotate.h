#pragma once

#include "lda_sample.h"

// The vocabulary is cut into `size` blocks of this many words: block b begins at word b * rows. The
// number is even, so a block has two equal halves. Rows past the last word are all zeros.
static inline int block_rows(const Model *model, int size)
{
    return 2 * ((model->word_count + 2 * size - 1) / (2 * size));
}

// Writes n counts into `message`, which has room for n + 1 ints, and returns how many it used.
int pack_counts(const int *counts, int n, int *message);
// Restores all n counts from a message of that length.
void unpack_counts(const int *message, int length, int *counts, int n);

// Every rank of `comm` calls the rest.

// Sends n counts, packed, to the rank on the right, and replaces them with those from the left.
void pass_counts(int *counts, int n, MPI_Comm comm);

// Both resample this rank's tokens once. Before and after, model->by_word is block number `rank`
// alone, and it and the totals count the tokens of all ranks.
void sweep_ring(Model *model, uint64_t *random, MPI_Comm comm);
void sweep_overlapped(Model *model, uint64_t *random, MPI_Comm comm);
