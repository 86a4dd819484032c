/* The kernel for many topics: weigh only the topics that the word has.
 *
 * With f_k = (n_dk + alpha) / (n_k + V beta), a topic's weight is  n_wk f_k + beta f_k,  the split
 * of Yao, Mimno and McCallum's SparseLDA (2009). The first part is zero outside the word's short
 * list. The second is the same for every word of a document, so its sum is kept up to date, in
 * KERNEL_COLUMNS pieces that make the occasional draw from it two short searches. */
#ifndef SPARSE_H
#define SPARSE_H

#include "kernel.h"
#include "vector.h"

#include <string.h>

enum {
    SPARSE_SAME = 1 << 30
}; /* ranks an entry with the right topic above any vacant one */

/* The document under way. Its sums are doubles, because they are updated and not recomputed. */
struct visit {
    int *counts, *totals;
    float *factors;
    float alpha, smoothing;
    double sum;
    double columns[KERNEL_COLUMNS]; /* of the factors whose topic % KERNEL_COLUMNS is the index */
};

INLINE void sparse_open(struct visit *visit, const struct chain *chain, int document)
{
    const struct lda_shard *shard = chain->shard;
    const int stride = chain->stride, *starts = shard->starts + shard->first_sampled + document;
    memset(visit->counts, 0, stride * sizeof(int));
    for (int i = starts[0], end = starts[1]; i < end; i++)
        visit->counts[shard->topics[i]]++;
    for (int j = 0; j < stride / LANES; j++)
        ((floats *)visit->factors)[j] =
            (vector_to_floats(((const ints *)visit->counts)[j]) + visit->alpha) /
            (vector_to_floats(((const ints *)visit->totals)[j]) + visit->smoothing);
    memset(visit->factors + shard->topic_count, 0, (stride - shard->topic_count) * sizeof(float));

    memset(visit->columns, 0, sizeof visit->columns);
    for (const float *row = visit->factors; row < visit->factors + stride; row += KERNEL_COLUMNS)
        for (int column = 0; column < KERNEL_COLUMNS; column++)
            visit->columns[column] += row[column];
    visit->sum = 0;
    for (int column = 0; column < KERNEL_COLUMNS; column++)
        visit->sum += visit->columns[column];
}

INLINE void sparse_count(struct visit *visit, int topic, int change)
{
    const int count = visit->counts[topic] += change, total = visit->totals[topic] += change;
    const float factor = ((float)count + visit->alpha) / ((float)total + visit->smoothing);
    const double growth = (double)factor - visit->factors[topic];
    visit->factors[topic] = factor;
    visit->columns[(unsigned)topic % KERNEL_COLUMNS] += growth;
    visit->sum += growth;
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

/* Moves one token of the word from its old topic to a new one, in the table. */
INLINE int sparse_draw(const struct visit *visit, struct chain *chain, struct table *table, int row,
                       int old)
{
    const int groups = table->cells[row], topic_count = chain->shard->topic_count;
    const double beta = chain->shard->beta;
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
    const floats whole = scan.total + (float)(beta * visit->sum);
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

static TARGET void sparse_pass(struct chain *chain, struct table *table, const struct plan *plan)
{
    const struct lda_shard *shard = chain->shard;
    struct visit visit = {.counts = chain->document_counts,
                          .totals = chain->totals,
                          .factors = chain->factors,
                          .alpha = (float)shard->alpha,
                          .smoothing = (float)(shard->word_count * shard->beta)};
    const struct token *token = plan->tokens;
    for (int run = 0; run < plan->run_count; run++) {
        sparse_open(&visit, chain, token->document);
        for (const struct token *end = token + plan->run_sizes[run]; token < end; token++) {
            const int *coming = table_list(table, token[4].row);
            __builtin_prefetch(coming);
            __builtin_prefetch(coming + 16);
            int *topic = &shard->topics[token->position];
            sparse_count(&visit, *topic, -1);
            *topic = sparse_draw(&visit, chain, table, token->row, *topic);
            sparse_count(&visit, *topic, +1);
        }
    }
}

#endif
