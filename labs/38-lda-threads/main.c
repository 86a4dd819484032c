// The published experiment, on this machine: make experiment
#include "lda_corpus.h"
#include "lda_threads.h"

#include <omp.h>
#include <stdio.h>

#define SECONDS_EACH 1.5

static const Shape shape = {.documents = 1400, .length = 100, .words = 2000, .topics = 100};
static double deadline;

// Each of these returns the number of tokens that it resampled.

static int all_tokens(const Model *model)
{
    return model->starts[model->document_count];
}

static int serial(Model *model, uint64_t seed)
{
    for (int d = 0; d < model->document_count; d++)
        lda_sample_document(model, d, &seed);
    return all_tokens(model);
}

static void count(Model *model, int d, int i, int change)
{
    const int K = model->topic_count, topic = model->topics[i];
    model->by_document[d * K + topic] += change;
    model->by_word[model->words[i] * K + topic] += change;
    model->totals[topic] += change;
}

// On a busy machine one such sweep can take minutes, so it watches the clock.
static int topic_loop(Model *model, uint64_t seed)
{
    double weights[model->topic_count];
    int d = 0;
    for (; d < model->document_count && omp_get_wtime() < deadline; d++)
        for (int i = model->starts[d]; i < model->starts[d + 1]; i++) {
            count(model, d, i, -1);
            weigh_topics(model, d, model->words[i], weights);
            model->topics[i] = lda_pick(weights, model->topic_count, &seed);
            count(model, d, i, +1);
        }
    return model->starts[d];
}

// Wrong on purpose. The threads share the counts, the weights and the random stream.
static int racy_loop(Model *model, uint64_t seed)
{
    const int K = model->topic_count;
    double weights[K];
#pragma omp parallel for
    for (int d = 0; d < model->document_count; d++)
        for (int i = model->starts[d]; i < model->starts[d + 1]; i++) {
            count(model, d, i, -1);
            for (int k = 0; k < K; k++)
                weights[k] = lda_weight(model, model->by_document[d * K + k],
                                        model->by_word[model->words[i] * K + k], model->totals[k]);
            model->topics[i] = lda_pick(weights, K, &seed);
            count(model, d, i, +1);
        }
    return all_tokens(model);
}

static int shared(Model *model, uint64_t seed)
{
    sweep_shared(model, seed);
    return all_tokens(model);
}

static int copies(Model *model, uint64_t seed)
{
    sweep_copies(model, seed);
    return all_tokens(model);
}

static long distance(const int *counts, const int *right, int n)
{
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += labs((long)counts[i] - right[i]);
    return sum;
}

static const struct {
    const char *name, *published;
    int (*sweep)(Model *, uint64_t);
} loops[] = {
    {"serial", "1.00", serial},
    {"your topic loop", "1.51", topic_loop},
    {"racy document loop", "0.64", racy_loop},
    {"your sweep_shared", "-", shared},
    {"your sweep_copies", "-", copies},
};

// Prints a row of the table, and returns the seconds a token.
static double measure(int loop, double serial_time)
{
    int *room = malloc(2 * lda_room(shape) * sizeof *room);
    Model model = lda_plant(shape, 1, room).model;
    Model right = lda_plant(shape, 1, room + lda_room(shape)).model;
    const double began = omp_get_wtime();
    deadline = began + SECONDS_EACH;
    double tokens = 0;
    for (int sweep = 0; sweep < 200 && omp_get_wtime() < deadline; sweep++)
        tokens += loops[loop].sweep(&model, lda_stream(2, sweep));
    const double time = (omp_get_wtime() - began) / tokens;

    const bool moved = distance(model.topics, right.topics, all_tokens(&model)) > 0;
    right.topics = model.topics;
    lda_count(&right);
    if (moved)
        printf("%-20s %9.0f %9.2f %10s %12ld %9ld\n", loops[loop].name, 1e9 * time,
               loop ? time / serial_time : 1, loops[loop].published,
               distance(model.by_word, right.by_word, shape.words * shape.topics),
               distance(model.totals, right.totals, shape.topics));
    else
        printf("%-20s samples nothing yet\n", loops[loop].name);
    fflush(stdout);
    free(room);
    return time;
}

int main(void)
{
    printf("%d topics; threads: %d; cores: %d\n\n", shape.topics, omp_get_max_threads(),
           omp_get_num_procs());
    printf("%-20s %9s %20s %22s\n", "", "ns a", "time against serial", "counts lost in");
    printf("%-20s %9s %9s %10s %12s %9s\n", "", "token", "here", "published", "by_word", "totals");
    const double serial_time = measure(0, 0);
    for (int loop = 1; loop < (int)(sizeof loops / sizeof *loops); loop++)
        measure(loop, serial_time);
    puts("\nThe times mean little unless each thread has an idle core.\n"
         "Counts lost: how far a table has drifted from a fresh count, summed over its cells.\n"
         "A race can be lucky, above all on one core. mpilab check leaves it no luck.");
    return 0;
}
