// The serial sampler's parts, for the labs that make it parallel.
#pragma once

#include "lda_model.h"
#include "work.h"

// The grader defines these, to see who does what. Elsewhere they are null.
void lda_saw_weight(int total) __attribute__((weak));
void lda_saw_pick(const double *weights, const uint64_t *random) __attribute__((weak));
void lda_saw_token(int token) __attribute__((weak));
#ifdef NDEBUG
#define LDA_TELL(watcher, ...) ((void)0)
#else
#define LDA_TELL(watcher, ...) (watcher ? watcher(__VA_ARGS__) : (void)0)
#endif

// One topic's weight, from its three counts.
static inline double lda_weight(const Model *model, int in_document, int of_word, int total)
{
    LDA_TELL(lda_saw_weight, total);
    return (in_document + model->alpha) * (of_word + model->beta) /
           (total + model->word_count * model->beta);
}

// Draws an index with a chance in proportion to its weight.
static inline int lda_pick(const double *weights, int count, uint64_t *random)
{
    LDA_TELL(lda_saw_pick, weights, random);
    double left = 0;
    for (int k = 0; k < count; k++)
        left += weights[k];
    left *= lda_random_uniform(random);
    int k = 0;
    while (k < count - 1 && (left -= weights[k]) >= 0)
        k++;
    return k;
}

// The serial step of lab 37, for token i of document d. `of_word` is the row of its word's counts.
static inline void lda_sample_token(Model *model, int d, int i, int *of_word, uint64_t *random)
{
    LDA_TELL(lda_saw_token, i);
    const int K = model->topic_count;
    int *in_document = model->by_document + d * K, *totals = model->totals;
    int topic = model->topics[i];
    in_document[topic]--;
    of_word[topic]--;
    totals[topic]--;
    double weights[K];
    for (int k = 0; k < K; k++)
        weights[k] = lda_weight(model, in_document[k], of_word[k], totals[k]);
    topic = model->topics[i] = lda_pick(weights, K, random);
    in_document[topic]++;
    of_word[topic]++;
    totals[topic]++;
}

static inline void lda_sample_document(Model *model, int d, uint64_t *random)
{
    for (int i = model->starts[d]; i < model->starts[d + 1]; i++)
        lda_sample_token(model, d, i, model->by_word + model->words[i] * model->topic_count,
                         random);
}

// Resamples this rank's tokens of the words first_word to first_word + row_count - 1, whose counts
// are the rows at `rows`. It updates those, topics, by_document and totals. It is a macro so that
// the trace shows the work at your line; the extra unit is for looking through the tokens.
#define lda_sample(model, first_word, row_count, rows, random)                            \
    do {                                                                                  \
        const int lda_done = lda_sample_rows(model, first_word, row_count, rows, random); \
        lab_work(1 + lda_done);                                                           \
    } while (0)

// Returns the number of tokens.
static inline int lda_sample_rows(Model *model, int first_word, int row_count, int *rows,
                                  uint64_t *random)
{
    int done = 0;
    for (int d = 0; d < model->document_count; d++)
        for (int i = model->starts[d]; i < model->starts[d + 1]; i++) {
            const int row = model->words[i] - first_word;
            if (row >= 0 && row < row_count) {
                lda_sample_token(model, d, i, rows + row * model->topic_count, random);
                done++;
            }
        }
    return done;
}
