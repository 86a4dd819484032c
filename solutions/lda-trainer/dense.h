/* The kernel for few topics: weigh every topic, for a batch of tokens at a time.
 *
 * A plain sampler is slow because each token waits for the draw before it. The tokens of a batch
 * share no word and no document, so all that links them is n_k, and a batch can lower that by at
 * most its size. Each token therefore proposes a topic using that lowest n_k, and the processor
 * overlaps the proposals. Then, in order, each is accepted with probability
 * (lowest n_k + V beta) / (true n_k + V beta), or else drawn afresh from the true weights.
 * That is rejection sampling, so the draw is exact; and few are rejected, since n_k is large. */
#ifndef DENSE_H
#define DENSE_H

#include "kernel.h"
#include "vector.h"

/* Tokens that share a loop, so that their chains of additions run side by side. */
enum {
    DENSE_GROUP = 4
};

/* A token of the batch under way. */
struct draw {
    int *document, *word; /* its rows of counts */
    int *topic;
    int proposal;
    float choice, trial; /* uniform numbers: one to propose, one to accept */
};

INLINE void dense_bound_inverses(const struct chain *chain, int vectors)
{
    const struct lda_shard *shard = chain->shard;
    const float smoothing = (float)(shard->word_count * shard->beta);
    const ints lanes = {EACH_LANE(LANE_NUMBER, 0)};
    floats *inverses = (floats *)chain->inverses;
    for (int j = 0; j < vectors; j++) {
        const ints lowest = ((const ints *)chain->totals)[j] - PLAN_BATCH;
        inverses[j] = 1 / (vector_to_floats(lowest & (lowest > 0)) + smoothing);
    }
    const ints real = lanes + (vectors - 1) * LANES < shard->topic_count;
    inverses[vectors - 1] = vector_keep(inverses[vectors - 1], real);
}

static __attribute__((noinline)) TARGET int dense_redraw(struct chain *chain,
                                                         const struct draw *draw)
{
    const struct lda_shard *shard = chain->shard;
    double sum = 0;
    for (int k = 0; k < shard->topic_count; k++) {
        sum += (draw->document[k] + shard->alpha) * (draw->word[k] + shard->beta) /
               (chain->totals[k] + shard->word_count * shard->beta);
        chain->sums[k] = (float)sum;
    }
    const double target = lda_random_uniform(&chain->random) * sum;
    int topic = 0;
    while (topic < shard->topic_count - 1 && chain->sums[topic] <= target)
        topic++;
    return topic;
}

/* Stores the running sums of DENSE_GROUP tokens, and the target that each search is to find. */
INLINE void dense_weigh(const struct chain *chain, const struct draw *draws, int vectors,
                        floats *sums, floats *rests)
{
    const float alpha = (float)chain->shard->alpha, beta = (float)chain->shard->beta;
    const floats *inverses = (const floats *)chain->inverses;
    const ints *documents[DENSE_GROUP], *words[DENSE_GROUP];
    floats sum[DENSE_GROUP];
    for (int i = 0; i < DENSE_GROUP; i++) {
        documents[i] = (const ints *)draws[i].document;
        words[i] = (const ints *)draws[i].word;
        sum[i] = -(floats){0};
    }
    for (size_t j = 0; j < (size_t)vectors; j++) {
        const floats inverse = inverses[j], prior = alpha * inverse;
        for (int i = 0; i < DENSE_GROUP; i++) {
            sum[i] += (vector_to_floats(documents[i][j]) * inverse + prior) *
                      (vector_to_floats(words[i][j]) + beta);
            sums[j * DENSE_GROUP + i] = sum[i];
        }
    }
    for (int i = 0; i < DENSE_GROUP; i++) {
        const struct scan scan = vector_scan(sum[i]);
        rests[i] = scan.total * draws[i].choice - scan.before;
    }
}

INLINE void dense_propose(const struct chain *chain, struct draw *draws, int size, int vectors)
{
    floats *const sums = (floats *)chain->sums, rests[PLAN_BATCH];
    for (int i = size; i % DENSE_GROUP != 0; i++)
        draws[i] = draws[0]; /* fills the last group; its proposal is not used */
    for (int i = 0; i < size; i += DENSE_GROUP)
        dense_weigh(chain, draws + i, vectors, sums + i * vectors, rests + i);
    for (int i = 0; i < size; i += DENSE_GROUP) {
        int proposals[DENSE_GROUP];
        vector_search(sums + i * vectors, vectors, DENSE_GROUP, rests + i, proposals);
        for (int member = 0; member < DENSE_GROUP; member++)
            draws[i + member].proposal = proposals[member];
    }
}

INLINE void dense_settle(struct chain *chain, const struct draw *draws, int size)
{
    const int topic_count = chain->shard->topic_count;
    const float smoothing = (float)(chain->shard->word_count * chain->shard->beta);
    const float *inverses = chain->inverses;
    int *totals = chain->totals;
    for (const struct draw *draw = draws; draw < draws + size; draw++) {
        totals[*draw->topic]--;
        int topic = draw->proposal;
        if (topic >= topic_count ||
            draw->trial * inverses[topic] * ((float)totals[topic] + smoothing) >= 1)
            topic = dense_redraw(chain, draw);
        totals[topic]++;
        draw->document[topic]++;
        draw->word[topic]++;
        *draw->topic = topic;
    }
}

INLINE void dense_run(struct chain *chain, struct table *table, const struct plan *plan,
                      int vectors)
{
    const size_t stride = (size_t)vectors * LANES;
    int *const documents = chain->documents.cells, *const words = table->cells;
    int *const topics = chain->shard->topics;
    const struct token *token = plan->tokens;
    for (int run = 0; run < plan->run_count; run++) {
        const int size = plan->run_sizes[run];
        struct draw draws[PLAN_BATCH];
        uint64_t random = chain->random;
        for (int i = 0; i < size; i++, token++) {
            const uint64_t bits = lda_random_bits(&random);
            struct draw *draw = &draws[i];
            draw->document = documents + token->document * stride;
            draw->word = words + token->row * stride;
            draw->topic = topics + token->position;
            draw->choice = vector_uniform(bits >> 32);
            draw->trial = vector_uniform(bits);
            const int old = *draw->topic;
            draw->document[old]--;
            draw->word[old]--;
            const struct token *coming = token + PLAN_BATCH;
            __builtin_prefetch(words + coming->row * stride + topics[coming->position]);
        }
        chain->random = random;
        dense_bound_inverses(chain, vectors);
        dense_propose(chain, draws, size, vectors);
        dense_settle(chain, draws, size);
    }
}

static TARGET void dense_pass(struct chain *chain, struct table *table, const struct plan *plan)
{
    /* With a constant length the compiler unrolls the loops over a row. */
    switch (chain->stride / LANES) {
    case 1:
        dense_run(chain, table, plan, 1);
        break;
    case 2:
        dense_run(chain, table, plan, 2);
        break;
    case 3:
        dense_run(chain, table, plan, 3);
        break;
    case 4:
        dense_run(chain, table, plan, 4);
        break;
    default:
        dense_run(chain, table, plan, chain->stride / LANES);
    }
}

#endif
