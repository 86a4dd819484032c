// Corpora with planted topics, and the measures of how well a sampler has found them.
#pragma once

#include "lda_model.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    int documents, length; // the mean length of those that are not empty
    int words, topics;
} Shape;

// The grader's training run. Its bounds hold for this shape and this many sweeps alone.
#define LDA_TRIAL_SHAPE ((Shape){.documents = 56, .length = 40, .words = 40, .topics = 4})
#define LDA_LEAST_RECOVERY 0.90
#define LDA_LOWEST_GAP (-0.08)
#define LDA_HIGHEST_GAP 0.18
enum {
    LDA_TRIAL_SWEEPS = 25
};

typedef struct {
    Model model;
    int *planted; // the topic that made each token
} Corpus;

static inline int lda_below(int n, uint64_t *random)
{
    return (int)(n * lda_random_uniform(random));
}

// Every seventh document is empty.
static inline int lda_length(Shape shape, int document)
{
    return document % 7 == 2 ? 0 : shape.length / 2 + document * 11 % (shape.length + 1);
}

// How many ints lda_plant needs.
static inline size_t lda_room(Shape shape)
{
    return (size_t)shape.documents * (6 * shape.length + shape.topics + 1) + 1 +
           (size_t)(shape.words + 1) * shape.topics;
}

// Topic k favours the words w with w % K == k, and a document mixes two topics. A third of the
// tokens start in their planted topic and the rest anywhere: from a wholly random start, even a
// right sampler now and then joins two topics and splits a third, and stays so for a long time.
// All the arrays lie in `room`.
static inline Corpus lda_plant(Shape shape, uint64_t seed, int *room)
{
    const int D = shape.documents, V = shape.words, K = shape.topics;
    int *starts = room;
    starts[0] = 0;
    for (int d = 0; d < D; d++)
        starts[d + 1] = starts[d] + lda_length(shape, d);
    int *words = starts + D + 1, *topics = words + starts[D], *planted = topics + starts[D];
    for (int d = 0; d < D; d++) {
        const int side_topic = lda_below(K, &seed);
        for (int i = starts[d]; i < starts[d + 1]; i++) {
            const int k = planted[i] = lda_below(4, &seed) ? d % K : side_topic;
            const bool favourite = k < V && lda_below(20, &seed);
            words[i] =
                favourite ? k + K * lda_below((V - k + K - 1) / K, &seed) : lda_below(V, &seed);
            topics[i] = i % 3 == 0 ? k : lda_below(K, &seed);
        }
    }
    int *counts = planted + starts[D];
    Model model = {
        K, V, 0.3, 0.1, D, starts, words, topics, counts, counts + D * K, counts + (D + V) * K};
    lda_count(&model);
    return (Corpus){model, planted};
}

// Documents first to end - 1 as a model of their own, which shares the whole one's arrays. Its
// `starts` go in the array given, which needs end - first + 1 ints.
static inline Model lda_share(const Model *whole, int first, int end, int *starts)
{
    Model share = *whole;
    for (int d = first; d <= end; d++)
        starts[d - first] = whole->starts[d] - whole->starts[first];
    share.document_count = end - first;
    share.starts = starts;
    share.words += whole->starts[first];
    share.topics += whole->starts[first];
    share.by_document += first * whole->topic_count;
    return share;
}

// The log-probability of n counts, `stride` apart, under a symmetric Dirichlet prior.
static inline double lda_score(const int *counts, int n, int stride, double prior)
{
    double sum = 0, total = 0;
    for (int i = 0; i < n; i++) {
        sum += lgamma(counts[i * stride] + prior) - lgamma(prior);
        total += counts[i * stride];
    }
    return sum - lgamma(total + n * prior) + lgamma(n * prior);
}

// log p(words, topics) for each token. It counts the model afresh.
static inline double lda_likelihood(Model *model)
{
    const int K = model->topic_count;
    lda_count(model);
    double sum = 0;
    for (int d = 0; d < model->document_count; d++)
        sum += lda_score(model->by_document + d * K, K, 1, model->alpha);
    for (int k = 0; k < K; k++)
        sum += lda_score(model->by_word + k, model->word_count, K, model->beta);
    return sum / model->starts[model->document_count];
}

// How far the likelihood lies above that of the planted topics.
static inline double lda_gap(Corpus *corpus)
{
    Model truth = corpus->model;
    truth.topics = corpus->planted;
    const double planted = lda_likelihood(&truth);
    return lda_likelihood(&corpus->model) - planted;
}

// The share of tokens that were planted as the same topic as most others in their own.
static inline double lda_recovery(const Corpus *corpus)
{
    const Model *model = &corpus->model;
    const int K = model->topic_count, tokens = model->starts[model->document_count];
    int agreeing = 0;
    for (int found = 0; found < K; found++) {
        int most = 0;
        for (int planted = 0; planted < K; planted++) {
            int both = 0;
            for (int i = 0; i < tokens; i++)
                both += model->topics[i] == found && corpus->planted[i] == planted;
            most = both > most ? both : most;
        }
        agreeing += most;
    }
    return (double)agreeing / tokens;
}
