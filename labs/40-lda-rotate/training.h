// How `make run` and `make train` use your functions. You may choose the other sweep here.
#pragma once

#include "lda_rotate.h"

#include <limits.h>

#define TRAINING_MOST_RANKS INT_MAX

// The rows of by_word that a rank holds.
static inline int training_rows(const Model *model, int size)
{
    return block_rows(model, size);
}

// Fills the three tables, which hold zeros. The empty blocks go once round the ring, and each rank
// counts its own tokens into each, so no rank ever needs the whole table.
static inline void training_start(Model *model, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int K = model->topic_count, rows = block_rows(model, size);
    for (int step = 0; step < size; step++) {
        const int block = (rank - step + size) % size;
        for (int d = 0; d < model->document_count; d++)
            for (int i = model->starts[d]; i < model->starts[d + 1]; i++)
                if (model->words[i] / rows == block) {
                    model->by_document[d * K + model->topics[i]]++;
                    model->by_word[model->words[i] % rows * K + model->topics[i]]++;
                    model->totals[model->topics[i]]++;
                }
        pass_counts(model->by_word, rows * K, comm);
    }
    MPI_Allreduce(MPI_IN_PLACE, model->totals, K, MPI_INT, MPI_SUM, comm);
}

static inline void training_sweep(Model *model, uint64_t *random, MPI_Comm comm)
{
    sweep_overlapped(model, random, comm);
}
