// A topic model in the making, as labs 37 to 40 share it.
#pragma once

#include "lda.h" // for lda_random_uniform(uint64_t *random), which is at least 0 and below 1

#include <string.h>

typedef struct {
    int topic_count;    // K
    int word_count;     // V, the size of the whole vocabulary
    double alpha, beta; // the priors, above 0

    // This rank's documents. Document d is tokens starts[d] to starts[d + 1] - 1, and may be empty.
    int document_count;
    const int *starts;
    const int *words; // each token's word, 0 to V - 1
    int *topics;      // each token's topic, 0 to K - 1

    // How many tokens have topic k:
    int *by_document; // in document d: by_document[d * K + k]
    int *by_word;     // among those of word w: by_word[w * K + k]
    int *totals;      // in all: totals[k]
} Model;

// The starting state of the nth random stream that comes from a seed.
static inline uint64_t lda_stream(uint64_t seed, int n)
{
    seed += (uint64_t)n;
    return lda_random_bits(&seed);
}

// Counts this rank's tokens afresh, into all three tables.
static inline void lda_count(Model *model)
{
    const size_t K = model->topic_count;
    memset(model->by_document, 0, model->document_count * K * sizeof(int));
    memset(model->by_word, 0, model->word_count * K * sizeof(int));
    memset(model->totals, 0, K * sizeof(int));
    for (int d = 0; d < model->document_count; d++)
        for (int i = model->starts[d]; i < model->starts[d + 1]; i++) {
            model->by_document[d * K + model->topics[i]]++;
            model->by_word[model->words[i] * K + model->topics[i]]++;
            model->totals[model->topics[i]]++;
        }
}
