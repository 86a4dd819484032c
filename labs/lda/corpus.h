/* The documents, spread over the ranks. Rank 0 deals each to the rank with the fewest tokens as it
 * reads, and calls them back in order to save them, so no rank ever holds the whole corpus. */
#ifndef CORPUS_H
#define CORPUS_H

#include "lda.h"
#include "vocabulary.h"

enum {
    MOST_TOKENS = 2000000000,
    MOST_DOCUMENTS = 500000000
};

struct ints {
    int *values;
    size_t count, room;
};

struct corpus {
    struct lda_shard shard; /* this rank's part, whose arrays are the three below */
    struct ints starts, words, topics;

    /* On rank 0. The counts leave out a trained model that -inf holds fixed. */
    struct vocabulary vocabulary;
    int document_count, token_count, fixed_tokens;
    struct ints owners;        /* each document's rank */
    struct mailbox *mailboxes; /* by rank */
    int dealing_to;
};

/* Every rank starts here. */
void corpus_init(struct corpus *corpus);

/* Rank 0 then sets the shard's topic count and priors, and supplies the documents. */
void corpus_add_token(struct corpus *corpus, int word, int topic);
void corpus_end_document(struct corpus *corpus);
void corpus_fix_documents(struct corpus *corpus); /* those so far are not to be sampled */

/* Collective. The other ranks receive their documents here. Completes the shard, but for its
 * kernel and seed. */
void corpus_distribute(struct corpus *corpus);

/* Collective. On rank 0, calls `visit` for each sampled document in the order read; visit must not
 * fail the job. `tokens` alternates words and topics. */
void corpus_collect(struct corpus *corpus, void (*visit)(const struct ints *tokens, void *context),
                    void *context);

void corpus_free(struct corpus *corpus);

#endif
