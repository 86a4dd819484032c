#include "blocks.h"

#include <stdlib.h>

struct tally {
    int tokens, id;
};

static int by_falling_tokens(const void *left, const void *right)
{
    const struct tally *a = left, *b = right;
    return a->tokens != b->tokens ? b->tokens - a->tokens : a->id - b->id;
}

/* The words, commonest first. */
static struct tally *rank_words(const struct lda_shard *shard)
{
    int *frequencies = lda_allocate(shard->word_count, sizeof *frequencies);
    for (int i = 0; i < shard->starts[shard->document_count]; i++)
        frequencies[shard->words[i]]++;
    MPI_Allreduce(MPI_IN_PLACE, frequencies, shard->word_count, MPI_INT, MPI_SUM, shard->comm);
    struct tally *words = lda_allocate(shard->word_count, sizeof *words);
    for (int word = 0; word < shard->word_count; word++)
        words[word] = (struct tally){frequencies[word], word};
    qsort(words, shard->word_count, sizeof *words, by_falling_tokens);
    free(frequencies);
    return words;
}

struct blocks blocks_cut(const struct lda_shard *shard)
{
    struct blocks blocks;
    MPI_Comm_size(shard->comm, &blocks.count);
    blocks.rows = (shard->word_count - 1) / blocks.count + 1;
    blocks.places = lda_allocate(shard->word_count, sizeof(int));
    blocks.most_tokens = lda_allocate(blocks.rows, sizeof(int));

    struct tally *words = rank_words(shard);
    struct tally *loads = lda_allocate(blocks.count, sizeof *loads);
    for (int block = 0; block < blocks.count; block++)
        loads[block].id = block;
    /* In each row the commonest word goes to the lightest block, so that the work is even. */
    for (int i = 0; i < shard->word_count; i++) {
        const int row = i / blocks.count, turn = i % blocks.count;
        if (turn == 0) {
            qsort(loads, blocks.count, sizeof *loads, by_falling_tokens);
            blocks.most_tokens[row] = words[i].tokens;
        }
        struct tally *load = &loads[blocks.count - 1 - turn];
        const int place = row * blocks.count + load->id;
        load->tokens += words[i].tokens;
        blocks.places[words[i].id] = place;
    }
    free(loads);
    free(words);
    return blocks;
}

void blocks_free(struct blocks *blocks)
{
    free(blocks->places);
    free(blocks->most_tokens);
}
