#include "lda_threads.h"

#include <omp.h>
#include <stdlib.h>

void weigh_topics(const Model *model, int document, int word, double *weights)
{
    // TODO: have the threads share this loop.
    const int K = model->topic_count;
    for (int k = 0; k < K; k++)
        weights[k] = lda_weight(model, model->by_document[document * K + k],
                                model->by_word[word * K + k], model->totals[k]);
}

// TODO: repair this. It is the document loop of the published experiment.
void sweep_shared(Model *model, uint64_t seed)
{
    const int K = model->topic_count;
    double weights[K];
    uint64_t random = lda_stream(seed, 0);
#pragma omp parallel for
    for (int d = 0; d < model->document_count; d++)
        for (int i = model->starts[d]; i < model->starts[d + 1]; i++) {
            int *in_document = model->by_document + d * K;
            int *of_word = model->by_word + model->words[i] * K;
            int topic = model->topics[i];
            in_document[topic]--;
            of_word[topic]--;
            model->totals[topic]--;
            for (int k = 0; k < K; k++)
                weights[k] = lda_weight(model, in_document[k], of_word[k], model->totals[k]);
            topic = model->topics[i] = lda_pick(weights, K, &random);
            in_document[topic]++;
            of_word[topic]++;
            model->totals[topic]++;
        }
}

void sweep_copies(Model *model, uint64_t seed)
{
    // TODO: each thread copies by_word and totals, samples its documents, and adds its changes.
}
