/* The vocabulary, cut into one block for each rank. Every rank works out the same cut. */
#ifndef BLOCKS_H
#define BLOCKS_H

#include "lda.h"

/* A word's place is  row * count + block.  Rows run from common words to rare ones. */
struct blocks {
    int count;
    int rows;         /* in each block; the last may be unused */
    int *places;      /* by word */
    int *most_tokens; /* by row: the frequency of its commonest word, over the whole corpus */
};

/* Collective. */
struct blocks blocks_cut(const struct lda_shard *shard);
void blocks_free(struct blocks *blocks);

#endif
