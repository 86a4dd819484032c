// How `make run` and `make train` use your functions.
#pragma once

#include "lda_gibbs.h"

#define TRAINING_MOST_RANKS 1

// The rows of by_word that a rank holds.
static inline int training_rows(const Model *model, int size)
{
    return model->word_count;
}

// Fills the three tables, from the tokens' first topics.
static inline void training_start(Model *model, MPI_Comm comm)
{
    lda_count(model);
}

static inline void training_sweep(Model *model, uint64_t *random, MPI_Comm comm)
{
    sweep(model, random);
}
