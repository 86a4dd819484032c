/* The tuned sampler: documents stay on their rank, and vocabulary blocks go round a ring.
 *
 * A rank resamples only the tokens whose words are in the block that it holds, so n_dk and n_wk are
 * never out of date. Only n_k is: the ranks add up their changes to it at each turn of the ring.
 * A sweep starts with the block on which the last one ended, so P ranks need P - 1 turns, and each
 * rank sends (P - 1) / P of the word-topic table a sweep. */
#include "sampler.h"

#include "ring.h"

#include <stdlib.h>

struct lda_sampler {
    struct chain chain;
    kernel_pass *pass;
    struct table table; /* n_wk of one block */
    struct plan *plans; /* by block */
    int *agreed_totals; /* n_k when the ranks last merged it */
    struct ring ring;
    int held; /* the block now in the table */
};

static void turn_ring(struct lda_sampler *sampler)
{
    ring_turn(&sampler->ring, sampler->table.cells, sampler->table.size);
    sampler->held = (sampler->held + 1) % sampler->ring.ranks;
}

static void merge_totals(struct lda_sampler *sampler)
{
    const struct lda_shard *shard = sampler->chain.shard;
    int *totals = sampler->chain.totals;
    for (int k = 0; k < shard->topic_count; k++)
        totals[k] -= sampler->agreed_totals[k];
    MPI_Allreduce(MPI_IN_PLACE, totals, shard->topic_count, MPI_INT, MPI_SUM, shard->comm);
    for (int k = 0; k < shard->topic_count; k++)
        totals[k] = sampler->agreed_totals[k] += totals[k];
}

/* Each block collects its counts on one trip round the ring. */
static void count_words(struct lda_sampler *sampler, const struct blocks *blocks)
{
    const struct lda_shard *shard = sampler->chain.shard;
    for (int step = 0; step < sampler->ring.ranks; step++) {
        if (step > 0)
            turn_ring(sampler);
        for (int i = 0; i < shard->starts[shard->document_count]; i++) {
            const int place = blocks->places[shard->words[i]];
            if (place % blocks->count != sampler->held)
                continue;
            table_add(&sampler->table, place / blocks->count, shard->topics[i]);
            sampler->chain.totals[shard->topics[i]]++;
        }
    }
    merge_totals(sampler);
}

static struct table count_documents(const struct lda_shard *shard, enum layout layout, int lanes)
{
    const int documents = shard->document_count - shard->first_sampled;
    const int *starts = shard->starts + shard->first_sampled;
    int *lengths = lda_allocate(documents, sizeof *lengths);
    for (int document = 0; document < documents; document++)
        lengths[document] = starts[document + 1] - starts[document];
    struct table table = table_create(layout, shard->topic_count, lanes, documents, lengths);
    for (int document = 0; document < documents; document++)
        for (int i = starts[document]; i < starts[document + 1]; i++)
            table_add(&table, document, shard->topics[i]);
    free(lengths);
    return table;
}

static void prepare_dense(struct lda_sampler *sampler, const struct kernel *kernel)
{
    struct chain *chain = &sampler->chain;
    chain->stride = table_round_up(chain->shard->topic_count, kernel->lanes);
    sampler->pass = kernel->dense;
    chain->inverses = lda_allocate(chain->stride, sizeof(float));
    chain->sums = lda_allocate(chain->stride, PLAN_BATCH * sizeof(float));
    for (int block = 0; block < sampler->ring.ranks; block++)
        plan_interleave(&sampler->plans[block], sampler->table.rows);
}

static void prepare_sparse(struct lda_sampler *sampler, const struct kernel *kernel)
{
    struct chain *chain = &sampler->chain;
    /* One more than K, for the topic that marks an unused entry. */
    chain->stride = table_round_up(chain->shard->topic_count + 1, KERNEL_COLUMNS);
    sampler->pass = kernel->sparse;
    chain->factors =
        lda_allocate(table_round_up(chain->stride, KERNEL_COLUMNS * kernel->lanes), sizeof(float));
    chain->sums = lda_allocate(chain->stride, sizeof(float));
    chain->word_counts = lda_allocate(chain->stride, sizeof(int));
    for (int block = 0; block < sampler->ring.ranks; block++)
        plan_group_words(&sampler->plans[block], sampler->table.rows);
}

struct lda_sampler *sampler_create(const struct lda_shard *shard, const struct kernel *kernel,
                                   enum layout layout)
{
    struct lda_sampler *sampler = lda_allocate(1, sizeof *sampler);
    sampler->ring = ring_create(shard->comm);
    sampler->held = sampler->ring.rank;
    sampler->chain = (struct chain){.shard = shard, .random = shard->seed};

    struct blocks blocks = blocks_cut(shard);
    sampler->table =
        table_create(layout, shard->topic_count, kernel->lanes, blocks.rows, blocks.most_tokens);
    sampler->plans = plan_by_document(shard, &blocks);
    if (layout == LAYOUT_DENSE)
        prepare_dense(sampler, kernel);
    else
        prepare_sparse(sampler, kernel);
    sampler->chain.documents = count_documents(shard, layout, kernel->lanes);
    sampler->chain.totals = lda_allocate(sampler->chain.stride, sizeof(int));
    sampler->agreed_totals = lda_allocate(shard->topic_count, sizeof(int));
    count_words(sampler, &blocks);
    blocks_free(&blocks);
    return sampler;
}

void lda_sampler_sweep(struct lda_sampler *sampler)
{
    table_compact(&sampler->chain.documents);
    for (int step = 0; step < sampler->ring.ranks; step++) {
        if (step > 0) {
            turn_ring(sampler);
            merge_totals(sampler);
        }
        sampler->pass(&sampler->chain, &sampler->table, &sampler->plans[sampler->held]);
    }
}

void lda_sampler_destroy(struct lda_sampler *sampler)
{
    for (int block = 0; block < sampler->ring.ranks; block++)
        plan_free(&sampler->plans[block]);
    free(sampler->plans);
    ring_free(&sampler->ring);
    table_free(&sampler->table);
    free(sampler->agreed_totals);
    free(sampler->chain.totals);
    table_free(&sampler->chain.documents);
    free(sampler->chain.word_counts);
    free(sampler->chain.inverses);
    free(sampler->chain.factors);
    free(sampler->chain.sums);
    free(sampler);
}
