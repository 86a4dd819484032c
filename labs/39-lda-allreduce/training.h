// How `make run` and `make train` use your functions.
#pragma once

#include "lda_allreduce.h"

#include <limits.h>

#define TRAINING_MOST_RANKS INT_MAX

// The rows of by_word that a rank holds.
static inline int training_rows(const Model *model, int size)
{
    return model->word_count;
}

// Fills the three tables, from the tokens' first topics.
static inline void training_start(Model *model, MPI_Comm comm)
{
    count_all(model, comm);
}

static inline void training_sweep(Model *model, uint64_t *random, MPI_Comm comm)
{
    sweep_and_merge(model, random, comm);
}
