#pragma once

#include "lda_sample.h"

// Every rank of `comm` calls these. A rank's model has its own documents, which may be none, and
// its own copy of the whole of by_word and totals.

// Fills the tables from the tokens' topics: by_document for this rank's documents, and by_word and
// totals for the tokens of all ranks.
void count_all(Model *model, MPI_Comm comm);

// All ranks had the same n counts, `before`, and each has since changed its own `counts`. Both of
// these leave every rank's `counts` with the changes of all.
void merge_counts(int *counts, const int *before, int n, MPI_Comm comm);
void merge_sparse(int *counts, const int *before, int n, MPI_Comm comm); // sends only what changed

// Resamples this rank's tokens once, and makes the tables true again on every rank.
void sweep_and_merge(Model *model, uint64_t *random, MPI_Comm comm);
