/* The yardstick for the tuned sampler's likelihood: the textbook loop, in doubles, on one rank. */
#include "lda.h"

#include <stdlib.h>

struct lda_sampler {
    const struct lda_shard *shard;
    int *by_document, *by_word, *totals;
    double *sums;
    uint64_t random;
};

static void count(struct lda_sampler *sampler, size_t document, int token, int change)
{
    const struct lda_shard *shard = sampler->shard;
    const int topic = shard->topics[token];
    sampler->by_document[document * shard->topic_count + topic] += change;
    sampler->by_word[(size_t)shard->words[token] * shard->topic_count + topic] += change;
    sampler->totals[topic] += change;
}

struct lda_sampler *lda_sampler_create(const struct lda_shard *shard)
{
    int ranks;
    MPI_Comm_size(shard->comm, &ranks);
    if (ranks != 1)
        lda_fail("the plain sampler runs on one rank");
    const size_t row = shard->topic_count * sizeof(int);
    struct lda_sampler *sampler = lda_allocate(1, sizeof *sampler);
    *sampler = (struct lda_sampler){.shard = shard,
                                    .by_document = lda_allocate(shard->document_count, row),
                                    .by_word = lda_allocate(shard->word_count, row),
                                    .totals = lda_allocate(1, row),
                                    .sums = lda_allocate(shard->topic_count, sizeof(double)),
                                    .random = shard->seed};
    for (int document = 0; document < shard->document_count; document++)
        for (int i = shard->starts[document]; i < shard->starts[document + 1]; i++)
            count(sampler, document, i, +1);
    return sampler;
}

static int draw(struct lda_sampler *sampler, size_t document, size_t word)
{
    const struct lda_shard *shard = sampler->shard;
    const int *in_document = sampler->by_document + document * shard->topic_count;
    const int *of_word = sampler->by_word + word * shard->topic_count;
    const double alpha = shard->alpha, beta = shard->beta, smoothing = shard->word_count * beta;
    double sum = 0;
    for (int k = 0; k < shard->topic_count; k++) {
        sum += (in_document[k] + alpha) * (of_word[k] + beta) / (sampler->totals[k] + smoothing);
        sampler->sums[k] = sum;
    }
    const double target = lda_random_uniform(&sampler->random) * sum;
    int topic = 0;
    while (topic < shard->topic_count - 1 && sampler->sums[topic] <= target)
        topic++;
    return topic;
}

void lda_sampler_sweep(struct lda_sampler *sampler)
{
    const struct lda_shard *shard = sampler->shard;
    for (int document = shard->first_sampled; document < shard->document_count; document++)
        for (int i = shard->starts[document]; i < shard->starts[document + 1]; i++) {
            count(sampler, document, i, -1);
            shard->topics[i] = draw(sampler, document, shard->words[i]);
            count(sampler, document, i, +1);
        }
}

void lda_sampler_destroy(struct lda_sampler *sampler)
{
    free(sampler->by_document);
    free(sampler->by_word);
    free(sampler->totals);
    free(sampler->sums);
    free(sampler);
}
