// Three ways to share a sweep among T threads. The topic loop starts a team for every token. The
// document loop starts one for the sweep, and pays either four atomic updates a token, or a copy
// and a merge of V * K counts for each thread.
#include "lda_threads.h"

#include <omp.h>
#include <stdlib.h>

void weigh_topics(const Model *model, int document, int word, double *weights)
{
    const int K = model->topic_count;
#pragma omp parallel for
    for (int k = 0; k < K; k++)
        weights[k] = lda_weight(model, model->by_document[document * K + k],
                                model->by_word[word * K + k], model->totals[k]);
}

static int read_shared(const int *count)
{
    int value;
#pragma omp atomic read
    value = *count;
    return value;
}

static void count_shared(int *of_word, int *totals, int topic, int change)
{
#pragma omp atomic
    of_word[topic] += change;
#pragma omp atomic
    totals[topic] += change;
}

void sweep_shared(Model *model, uint64_t seed)
{
    const int K = model->topic_count;
#pragma omp parallel
    {
        double weights[K];
        uint64_t random = lda_stream(seed, omp_get_thread_num());
#pragma omp for
        for (int d = 0; d < model->document_count; d++)
            for (int i = model->starts[d]; i < model->starts[d + 1]; i++) {
                int *in_document = model->by_document + d * K; // this thread's alone
                int *of_word = model->by_word + model->words[i] * K;
                in_document[model->topics[i]]--;
                count_shared(of_word, model->totals, model->topics[i], -1);
                for (int k = 0; k < K; k++)
                    weights[k] = lda_weight(model, in_document[k], read_shared(&of_word[k]),
                                            read_shared(&model->totals[k]));
                model->topics[i] = lda_pick(weights, K, &random);
                in_document[model->topics[i]]++;
                count_shared(of_word, model->totals, model->topics[i], +1);
            }
    }
}

static int *copy_of(const int *counts, int n)
{
    return memcpy(malloc(n * sizeof *counts), counts, n * sizeof *counts);
}

static void subtract(int *counts, const int *other, int n)
{
    for (int i = 0; i < n; i++)
        counts[i] -= other[i];
}

static void add(int *counts, const int *other, int n)
{
    for (int i = 0; i < n; i++)
        counts[i] += other[i];
}

void sweep_copies(Model *model, uint64_t seed)
{
    const int K = model->topic_count, V = model->word_count;
#pragma omp parallel
    {
        uint64_t random = lda_stream(seed, omp_get_thread_num());
        Model mine = *model;
        mine.by_word = copy_of(model->by_word, V * K);
        mine.totals = copy_of(model->totals, K);
#pragma omp for nowait
        for (int d = 0; d < model->document_count; d++)
            lda_sample_document(&mine, d, &random);
        subtract(mine.by_word, model->by_word, V * K);
        subtract(mine.totals, model->totals, K);
        // Nobody may change the model's counts until all have finished reading them.
#pragma omp barrier
#pragma omp critical
        {
            add(model->by_word, mine.by_word, V * K);
            add(model->totals, mine.totals, K);
        }
        free(mine.by_word);
        free(mine.totals);
    }
}
