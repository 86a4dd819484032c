/* The kernel for many topics: a word at a time, weigh only the topics that each document has.
 *
 * With f_k = (n_wk + beta) / (n_k + V beta), a topic's weight is  n_dk f_k + alpha f_k.  The first
 * part is zero outside the document's short list, which does not grow with the corpus. The second
 * is the same for every token of the word, so its sum is kept up to date, in KERNEL_COLUMNS pieces
 * that make the occasional draw from it two short searches. */
#ifndef SPARSE_H
#define SPARSE_H

#include "kernel.h"
#include "vector.h"

#include <string.h>

enum {
    SPARSE_SAME = 1 << 30
}; /* ranks an entry with the right topic above any vacant one */

enum {
    SPARSE_LOOK_AHEAD = 4
}; /* tokens, for fetching into the cache */

/* The word under way. Its sums are doubles, because they are updated and not recomputed. */
struct visit {
    int *counts, *totals; /* n_wk and n_k */
    float *factors;
    float beta, smoothing;
    double sum;
    double columns[KERNEL_COLUMNS]; /* of the factors whose topic % KERNEL_COLUMNS is the index */
};

INLINE void sparse_set(struct visit *visit, int topic, int count)
{
    const float factor =
        ((float)count + visit->beta) / ((float)visit->totals[topic] + visit->smoothing);
    const double growth = (double)factor - visit->factors[topic];
    visit->counts[topic] = count;
    visit->factors[topic] = factor;
    visit->columns[(unsigned)topic % KERNEL_COLUMNS] += growth;
    visit->sum += growth;
}

INLINE void sparse_count(struct visit *visit, int topic, int change)
{
    visit->totals[topic] += change;
    sparse_set(visit, topic, visit->counts[topic] + change);
}

/* Spreads the word's list over the visit's counts, which are zero between words. */
INLINE void sparse_open(struct visit *visit, const struct table *words, int row)
{
    int *const list = table_list(words, row);
    for (int n = 0, length = words->cells[row] * LANES; n < length; n++) {
        const int *entry = table_entry(list, n, LANES);
        if (entry[LANES] > 0)
            sparse_set(visit, entry[0], entry[LANES]);
    }
}

/* Moves a topic's count from the visit to the end of a list, and returns the list's length. */
INLINE int sparse_put_back(struct visit *visit, int topic, int *list, int length)
{
    if (visit->counts[topic] == 0)
        return length;
    int *entry = table_entry(list, length, LANES);
    entry[0] = topic;
    entry[LANES] = visit->counts[topic];
    sparse_set(visit, topic, 0);
    return length + 1;
}

/* The word's topics are now among those that it had, and those that its tokens have drawn. */
INLINE void sparse_close(struct visit *visit, struct table *words, const struct token *tokens,
                         int token_count, const int *topics)
{
    const int row = tokens->row;
    int *const list = table_list(words, row), length = 0;
    for (int n = 0, before = words->cells[row] * LANES; n < before; n++)
        length = sparse_put_back(visit, *table_entry(list, n, LANES), list, length);
    for (int i = 0; i < token_count; i++)
        length = sparse_put_back(visit, topics[tokens[i].position], list, length);
    table_end_list(words, row, length);
}

/* Draws by the factors alone: a column, then a topic in it. Rounding may give K or more. */
INLINE int sparse_draw_factor(const struct visit *visit, struct chain *chain)
{
    floats *const sums = (floats *)chain->sums, sum = -(floats){0};
    for (int j = 0; j < KERNEL_COLUMNS / LANES; j++)
        sums[j] = sum += VECTOR_FROM(visit->columns + j * LANES, 1);
    const int column = vector_draw(sums, KERNEL_COLUMNS / LANES, &chain->random) % KERNEL_COLUMNS;

    const int step = KERNEL_COLUMNS * LANES;
    int vectors = 0;
    sum = -(floats){0};
    for (int first = 0; first < chain->stride; first += step)
        sums[vectors++] = sum += VECTOR_FROM(visit->factors + first + column, KERNEL_COLUMNS);
    return vector_draw(sums, vectors, &chain->random) * KERNEL_COLUMNS + column;
}

/* Does what table_add does, a vector at a time. */
INLINE void sparse_add(struct table *table, int row, int topic)
{
    int *const list = table_list(table, row);
    const int groups = table->cells[row];
    ints entries = {EACH_LANE(LANE_NUMBER, 0)}, best = {0};
    for (int j = 0; j < groups; j++, entries += LANES) {
        const ints *group = (const ints *)list + 2 * j;
        const ints same = group[0] == topic, vacant = group[1] == 0;
        best = vector_larger(best, ((entries + 1) & (same | vacant)) | (same & SPARSE_SAME));
    }
    const int found = vector_largest(best) & ~SPARSE_SAME;
    if (found == 0) {
        table_add(table, row, topic);
        return;
    }
    int *entry = table_entry(list, found - 1, LANES);
    entry[0] = topic;
    entry[LANES]++;
}

/* Moves one token of a document from its old topic to a new one, in the document's list. */
INLINE int sparse_draw(const struct visit *visit, struct chain *chain, struct table *table, int row,
                       int old)
{
    const int groups = table->cells[row], topic_count = chain->shard->topic_count;
    const double shared = chain->shard->alpha * visit->sum;
    int *const list = table_list(table, row);
    floats *const sums = (floats *)chain->sums, sum = -(floats){0};
    for (int j = 0; j < groups; j++) {
        ints *group = (ints *)list + 2 * j;
        const floats factors = vector_gather(visit->factors, list + 2 * j * LANES);
        group[1] += group[0] == old; /* true is -1 */
        sum += vector_to_floats(group[1]) * factors;
        sums[j] = sum;
    }
    const struct scan scan = vector_scan(sum);
    const floats whole = scan.total + (float)(shared > 0 ? shared : 0);
    for (;;) { /* repeats only when rounding lands on nothing */
        const floats target = whole * vector_uniform(lda_random_bits(&chain->random));
        if (target[0] < scan.total[0]) {
            const floats rest = target - scan.before;
            int index;
            vector_search(sums, groups, 1, &rest, &index);
            int *entry = table_entry(list, index, LANES);
            if (index < groups * LANES && entry[LANES] > 0) {
                entry[LANES]++;
                return entry[0];
            }
        } else {
            const int topic = sparse_draw_factor(visit, chain);
            if (topic < topic_count) {
                sparse_add(table, row, topic);
                return topic;
            }
        }
    }
}

static TARGET void sparse_pass(struct chain *chain, struct table *words, const struct plan *plan)
{
    const struct lda_shard *shard = chain->shard;
    struct table *const documents = &chain->documents;
    int *const topics = shard->topics;
    struct visit visit = {.counts = chain->word_counts,
                          .totals = chain->totals,
                          .factors = chain->factors,
                          .beta = (float)shard->beta,
                          .smoothing = (float)(shard->word_count * shard->beta)};
    memset(visit.factors, 0, shard->topic_count * sizeof(float));
    for (int topic = 0; topic < shard->topic_count; topic++)
        sparse_set(&visit, topic, 0);

    const struct token *token = plan->tokens;
    for (int run = 0; run < plan->run_count; run++) {
        const struct token *const first = token;
        sparse_open(&visit, words, first->row);
        for (const struct token *end = first + plan->run_sizes[run]; token < end; token++) {
            const struct token *coming = token + SPARSE_LOOK_AHEAD;
            const int *coming_list = table_list(documents, coming->document);
            __builtin_prefetch(coming_list);
            __builtin_prefetch(coming_list + 16);
            __builtin_prefetch(topics + coming->position);
            int *topic = &topics[token->position];
            sparse_count(&visit, *topic, -1);
            *topic = sparse_draw(&visit, chain, documents, token->document, *topic);
            sparse_count(&visit, *topic, +1);
        }
        sparse_close(&visit, words, first, plan->run_sizes[run], topics);
    }
}

#endif
