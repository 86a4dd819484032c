#include "progress.h"

#include "job.h"
#include "topics.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    PLOT_ROWS = 8,
    PLOT_STEP = 3,
    SHOWN_TOPICS = 20,
    SHOWN_WORDS = 8
};

enum {
    QUIET_SECONDS = 10
}; /* a slow run shows that it is alive this often */

static double log_likelihood(const struct lda_shard *shard, int document_count)
{
    struct topics topics = topics_sort(shard, document_count);
    const double likelihood = topics_log_likelihood(&topics);
    topics_free(&topics);
    return likelihood;
}

struct progress progress_start(const struct corpus *corpus, int sweeps)
{
    const struct lda_shard *shard = &corpus->shard;
    if (job.rank == 0)
        printf("%d documents, %d words, %d tokens; %d topics, alpha %g, beta %g; %d rank%s\n\n"
               "%8s %*s %12s %22s\n",
               corpus->document_count, shard->word_count, corpus->token_count, shard->topic_count,
               shard->alpha, shard->beta, job.ranks, job.ranks == 1 ? "" : "s", "sweep",
               PROGRESS_REPORTS + 2, "", "M tokens/s", "log-likelihood/token");
    return (struct progress){.corpus = corpus,
                             .sweeps = sweeps,
                             .fixed_likelihood = log_likelihood(shard, shard->first_sampled)};
}

static double millions_a_second(const struct progress *progress)
{
    return 1e-6 * progress->corpus->token_count * progress->done / progress->seconds;
}

static void measure_likelihood(struct progress *progress)
{
    const struct corpus *corpus = progress->corpus;
    const double sum =
        log_likelihood(&corpus->shard, corpus->shard.document_count) - progress->fixed_likelihood;
    progress->likelihoods[progress->reports++] =
        corpus->token_count > 0 ? sum / corpus->token_count : 0;
}

void progress_count_sweep(struct progress *progress, double began)
{
    const long long before = (long long)progress->done++ * PROGRESS_REPORTS;
    const int filled = (int)((before + PROGRESS_REPORTS) / progress->sweeps);
    const bool measuring = filled > before / progress->sweeps;
    if (measuring)
        measure_likelihood(progress);
    progress->seconds += MPI_Wtime() - began;
    if (job.rank != 0 || (!measuring && progress->seconds < progress->shown_at + QUIET_SECONDS))
        return;

    progress->shown_at = progress->seconds;
    printf("%8d [", progress->done);
    for (int i = 0; i < PROGRESS_REPORTS; i++)
        putchar(i < filled ? '#' : '.');
    printf("] %12.2f", millions_a_second(progress));
    if (measuring)
        printf(" %22.4f", progress->likelihoods[progress->reports - 1]);
    putchar('\n');
}

static void plot_likelihood(const struct progress *progress)
{
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < progress->reports; i++) {
        low = fmin(low, progress->likelihoods[i]);
        high = fmax(high, progress->likelihoods[i]);
    }
    if (high - low < 1e-4)
        return;
    const double step = (high - low) / (PLOT_ROWS - 1);
    printf("\nLog-likelihood per token\n");
    for (int row = PLOT_ROWS - 1; row >= 0; row--) {
        printf("%9.3f |", low + row * step);
        for (int i = 0, drawn = 0; i < progress->reports; i++)
            if (lround((progress->likelihoods[i] - low) / step) == row)
                drawn += printf("%*c", (i + 1) * PLOT_STEP - drawn, '*');
        putchar('\n');
    }
    printf("%9s +", "");
    for (int i = 0; i < progress->reports * PLOT_STEP; i++)
        putchar('-');
    printf(" %d\n", progress->sweeps);
}

static void show_top_words(const struct corpus *corpus)
{
    const struct lda_shard *shard = &corpus->shard;
    struct topics topics = topics_sort(shard, shard->document_count);
    int *counts = lda_allocate(shard->word_count, sizeof *counts);
    if (job.rank == 0)
        printf("\n%8s %7s  top words\n", "topic", "tokens");
    for (int topic = 0; topic < shard->topic_count && topic < SHOWN_TOPICS; topic++) {
        const int total = topics_count_words(&topics, topic, counts);
        if (job.rank != 0)
            continue;
        struct word_count top[SHOWN_WORDS];
        const int count = topics_rank_words(counts, NULL, shard->word_count, top, SHOWN_WORDS);
        printf("%8d %7d ", topic, total);
        for (int i = 0; i < count && top[i].count > 0; i++) {
            putchar(' ');
            job_show(stdout, corpus->vocabulary.words[top[i].word]);
        }
        putchar('\n');
    }
    if (job.rank == 0 && shard->topic_count > SHOWN_TOPICS)
        printf("%8s and %d more: -twords writes them all\n", "", shard->topic_count - SHOWN_TOPICS);
    free(counts);
    topics_free(&topics);
}

void progress_finish(const struct progress *progress)
{
    if (job.rank == 0)
        plot_likelihood(progress);
    show_top_words(progress->corpus);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    long kibibytes = 0;
    MPI_Reduce(&usage.ru_maxrss, &kibibytes, 1, MPI_LONG, MPI_MAX, 0, job.comm);
    if (job.rank == 0)
        printf("\nDone: %d sweeps in %.2f s, %.2f M tokens/s, %ld MiB a rank, "
               "log-likelihood/token %.4f\n",
               progress->done, progress->seconds, millions_a_second(progress), kibibytes / 1024,
               progress->likelihoods[progress->reports - 1]);
}
