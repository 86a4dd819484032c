/* What the assignments say about the topics, worked out without asking the sampler. */
#ifndef TOPICS_H
#define TOPICS_H

#include "lda.h"

/* A rank's tokens in order of topic: topic k has words[starts[k]] to words[starts[k + 1] - 1]. */
struct topics {
    const struct lda_shard *shard;
    int document_count;
    int *starts, *words;
};

struct word_count {
    int word, count;
};

/* Collective. Covers the shard's first documents. Fails the job if a topic is out of range. */
struct topics topics_sort(const struct lda_shard *shard, int document_count);
void topics_free(struct topics *topics);

/* Collective. Fills counts[0 to V - 1] with the topic's n_wk, and returns n_k, on rank 0. */
int topics_count_words(const struct topics *topics, int topic, int *counts);

/* Fills `top` with the `wanted` commonest of the `offered` words, or all of them, and says how
 * many. NULL for `words` offers the words from 0 up. Ties go to the lower id. */
int topics_rank_words(const int *counts, const int *words, int offered, struct word_count *top,
                      int wanted);

/* Collective. The log of p(words, topics), with both distributions integrated out, on rank 0. */
double topics_log_likelihood(const struct topics *topics);

#endif
