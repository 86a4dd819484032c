// Makes a lab's functions, as its training.h calls them, into a sampler for the front end.
#include "training.h"

#include <limits.h>
#include <stdlib.h>

struct lda_sampler {
    Model model;
    MPI_Comm comm;
    uint64_t random;
};

// Ends the job if any rank's share is beyond a lab's sampler.
static void check_job(const struct lda_shard *shard, int size, int rows)
{
    int most[] = {shard->first_sampled,
                  shard->document_count > rows ? shard->document_count : rows};
    MPI_Allreduce(MPI_IN_PLACE, most, 2, MPI_INT, MPI_MAX, shard->comm);
    if (size > TRAINING_MOST_RANKS)
        lda_fail("this lab's sampler runs on one rank");
    if (most[0] > 0)
        lda_fail("a lab's sampler only trains: give its model to mpilab-lda -inf");
    if (most[1] >= INT_MAX / shard->topic_count)
        lda_fail("a lab's sampler indexes its tables with ints: use fewer topics, or mpilab-lda");
}

struct lda_sampler *lda_sampler_create(const struct lda_shard *shard)
{
    int size;
    MPI_Comm_size(shard->comm, &size);
    Model model = {.topic_count = shard->topic_count,
                   .word_count = shard->word_count,
                   .alpha = shard->alpha,
                   .beta = shard->beta,
                   .document_count = shard->document_count,
                   .starts = shard->starts,
                   .words = shard->words,
                   .topics = shard->topics};
    const int rows = training_rows(&model, size);
    check_job(shard, size, rows);
    const size_t row = shard->topic_count * sizeof(int);
    model.by_document = lda_allocate(shard->document_count, row);
    model.by_word = lda_allocate(rows, row);
    model.totals = lda_allocate(1, row);
    training_start(&model, shard->comm);

    struct lda_sampler *sampler = lda_allocate(1, sizeof *sampler);
    *sampler = (struct lda_sampler){model, shard->comm, shard->seed};
    return sampler;
}

void lda_sampler_sweep(struct lda_sampler *sampler)
{
    training_sweep(&sampler->model, &sampler->random, sampler->comm);
}

void lda_sampler_destroy(struct lda_sampler *sampler)
{
    free(sampler->model.by_document);
    free(sampler->model.by_word);
    free(sampler->model.totals);
    free(sampler);
}
