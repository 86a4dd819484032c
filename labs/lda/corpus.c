/* In both directions documents travel as a stream of ints: word, topic, word, topic, ...,
 * END_OF_DOCUMENT. The stream is cut into messages wherever a mailbox fills. */
#include "corpus.h"

#include "job.h"

#include <stdlib.h>

enum {
    END_OF_DOCUMENT = -1,
    END_OF_FIXED = -2,
    END_OF_CORPUS = -3
};
enum {
    MAILBOX_SIZE = 1 << 14
};

struct mailbox {
    int values[MAILBOX_SIZE];
    int count, taken;
    int load; /* tokens dealt to this rank */
};

static void append(struct ints *ints, int value)
{
    if (ints->count == ints->room)
        ints->values = lda_grow(ints->values, &ints->room, ints->count + 1, sizeof value);
    ints->values[ints->count++] = value;
}

void corpus_init(struct corpus *corpus)
{
    *corpus = (struct corpus){.shard.comm = MPI_COMM_WORLD};
    corpus->mailboxes = lda_allocate(job.rank == 0 ? job.ranks : 1, sizeof(struct mailbox));
    append(&corpus->starts, 0);
}

static void keep(struct corpus *corpus, int value)
{
    if (value >= 0)
        append(corpus->words.count == corpus->topics.count ? &corpus->words : &corpus->topics,
               value);
    else if (value == END_OF_DOCUMENT)
        append(&corpus->starts, (int)corpus->words.count);
    else if (value == END_OF_FIXED)
        corpus->shard.first_sampled = (int)corpus->starts.count - 1;
}

static void deal(struct corpus *corpus, int rank, int value)
{
    if (rank == 0) {
        keep(corpus, value);
        return;
    }
    struct mailbox *mailbox = &corpus->mailboxes[rank];
    mailbox->values[mailbox->count++] = value;
    if (mailbox->count == MAILBOX_SIZE || value == END_OF_CORPUS) {
        job_send(mailbox->values, mailbox->count, rank);
        mailbox->count = 0;
    }
}

void corpus_add_token(struct corpus *corpus, int word, int topic)
{
    if (corpus->fixed_tokens + corpus->token_count++ == MOST_TOKENS)
        lda_fail("the corpus has more than %d tokens, which is the limit", MOST_TOKENS);
    corpus->mailboxes[corpus->dealing_to].load++;
    deal(corpus, corpus->dealing_to, word);
    deal(corpus, corpus->dealing_to, topic);
}

void corpus_end_document(struct corpus *corpus)
{
    if (corpus->document_count++ == MOST_DOCUMENTS)
        lda_fail("the corpus has more than %d documents, which is the limit", MOST_DOCUMENTS);
    deal(corpus, corpus->dealing_to, END_OF_DOCUMENT);
    append(&corpus->owners, corpus->dealing_to);
    for (int rank = 0; rank < job.ranks; rank++)
        if (corpus->mailboxes[rank].load < corpus->mailboxes[corpus->dealing_to].load)
            corpus->dealing_to = rank;
}

void corpus_fix_documents(struct corpus *corpus)
{
    for (int rank = 0; rank < job.ranks; rank++) {
        deal(corpus, rank, END_OF_FIXED);
        corpus->mailboxes[rank].load = 0;
    }
    corpus->fixed_tokens = corpus->token_count;
    corpus->token_count = corpus->document_count = 0;
    corpus->owners.count = 0;
}

static void receive_documents(struct corpus *corpus)
{
    int *values = corpus->mailboxes->values, count;
    do {
        count = job_receive(values, MAILBOX_SIZE);
        for (int i = 0; i < count; i++)
            keep(corpus, values[i]);
    } while (values[count - 1] != END_OF_CORPUS);
}

void corpus_distribute(struct corpus *corpus)
{
    if (job.rank != 0)
        receive_documents(corpus);
    for (int rank = 1; job.rank == 0 && rank < job.ranks; rank++)
        deal(corpus, rank, END_OF_CORPUS);

    struct lda_shard *shard = &corpus->shard;
    shard->word_count = corpus->vocabulary.count;
    MPI_Bcast(&shard->word_count, 1, MPI_INT, 0, job.comm);
    MPI_Bcast(&shard->topic_count, 1, MPI_INT, 0, job.comm);
    MPI_Bcast(&shard->alpha, 1, MPI_DOUBLE, 0, job.comm);
    MPI_Bcast(&shard->beta, 1, MPI_DOUBLE, 0, job.comm);
    shard->document_count = (int)corpus->starts.count - 1;
    shard->starts = corpus->starts.values;
    shard->words = corpus->words.values;
    shard->topics = corpus->topics.values;
}

static void hand_back(struct mailbox *mailbox, int value)
{
    mailbox->values[mailbox->count++] = value;
    if (mailbox->count == MAILBOX_SIZE) {
        MPI_Send(mailbox->values, mailbox->count, MPI_INT, 0, 0, job.comm);
        mailbox->count = 0;
    }
}

static void send_documents(const struct lda_shard *shard, struct mailbox *mailbox)
{
    for (int document = shard->first_sampled; document < shard->document_count; document++) {
        for (int i = shard->starts[document]; i < shard->starts[document + 1]; i++) {
            hand_back(mailbox, shard->words[i]);
            hand_back(mailbox, shard->topics[i]);
        }
        hand_back(mailbox, END_OF_DOCUMENT);
    }
    if (mailbox->count > 0)
        MPI_Send(mailbox->values, mailbox->count, MPI_INT, 0, 0, job.comm);
    mailbox->count = 0;
}

static int take_back(struct mailbox *mailbox, int rank)
{
    if (mailbox->taken == mailbox->count) {
        MPI_Status status;
        MPI_Recv(mailbox->values, MAILBOX_SIZE, MPI_INT, rank, 0, job.comm, &status);
        MPI_Get_count(&status, MPI_INT, &mailbox->count);
        mailbox->taken = 0;
    }
    return mailbox->values[mailbox->taken++];
}

void corpus_collect(struct corpus *corpus, void (*visit)(const struct ints *tokens, void *context),
                    void *context)
{
    const struct lda_shard *shard = &corpus->shard;
    if (job.rank != 0) {
        send_documents(shard, corpus->mailboxes);
        return;
    }
    struct ints tokens = {0};
    const int *own = shard->starts + shard->first_sampled;
    for (int document = 0; document < corpus->document_count; document++) {
        const int rank = corpus->owners.values[document];
        if (rank == 0) {
            for (int i = own[0]; i < own[1]; i++) {
                append(&tokens, shard->words[i]);
                append(&tokens, shard->topics[i]);
            }
            own++;
        } else {
            for (int value; (value = take_back(&corpus->mailboxes[rank], rank)) >= 0;)
                append(&tokens, value);
        }
        visit(&tokens, context);
        tokens.count = 0;
    }
    free(tokens.values);
}

void corpus_free(struct corpus *corpus)
{
    free(corpus->starts.values);
    free(corpus->words.values);
    free(corpus->topics.values);
    free(corpus->owners.values);
    free(corpus->mailboxes);
    vocabulary_free(&corpus->vocabulary);
}
