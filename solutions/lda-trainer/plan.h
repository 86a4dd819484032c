/* The order in which a rank visits its tokens of one vocabulary block. Gibbs sampling is exact in
 * any order that does not depend on the topics, so each kernel gets the one that suits it. */
#ifndef PLAN_H
#define PLAN_H

#include "blocks.h"

enum {
    PLAN_BATCH = 16
};

struct token {
    int document; /* counted from the shard's first sampled document */
    int row;      /* of its word, in the block */
    int position; /* in the shard's arrays */
};

/* Tokens in consecutive runs. PLAN_BATCH zeroed tokens follow them, so a kernel may look ahead. */
struct plan {
    struct token *tokens;
    int token_count;
    int *run_sizes;
    int run_count;
};

/* A plan for each block, in which a run is one document's tokens. Free each, then the array. */
struct plan *plan_by_document(const struct lda_shard *shard, const struct blocks *blocks);

/* Reorders such a plan so that a run is at most PLAN_BATCH tokens, no two of which share a document
 * or a word. */
void plan_interleave(struct plan *plan, int rows);

/* Reorders such a plan so that a run is one word's tokens. */
void plan_group_words(struct plan *plan, int rows);

void plan_free(struct plan *plan);

#endif
