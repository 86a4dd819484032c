// Collapsed Gibbs sampling: each token in turn forgets its topic, and draws a new one given all the
// others. A sweep over N tokens costs N * K weights.
#include "lda_gibbs.h"

void topic_weights(const Model *model, int document, int word, double *weights)
{
    const int K = model->topic_count;
    const int *in_document = model->by_document + document * K;
    const int *of_word = model->by_word + word * K;
    const double smoothing = model->word_count * model->beta;
    for (int k = 0; k < K; k++)
        weights[k] = (in_document[k] + model->alpha) * (of_word[k] + model->beta) /
                     (model->totals[k] + smoothing);
}

int draw_topic(const double *weights, int count, uint64_t *random)
{
    double total = 0;
    for (int k = 0; k < count; k++)
        total += weights[k];
    const double target = lda_random_uniform(random) * total;
    double sum = 0;
    for (int k = 0; k < count - 1; k++) {
        sum += weights[k];
        if (target < sum)
            return k;
    }
    return count - 1;
}

static void count_token(Model *model, int document, int token, int change)
{
    const int K = model->topic_count, topic = model->topics[token];
    model->by_document[document * K + topic] += change;
    model->by_word[model->words[token] * K + topic] += change;
    model->totals[topic] += change;
}

void resample_token(Model *model, int document, int token, uint64_t *random)
{
    double weights[model->topic_count];
    count_token(model, document, token, -1);
    topic_weights(model, document, model->words[token], weights);
    model->topics[token] = draw_topic(weights, model->topic_count, random);
    count_token(model, document, token, +1);
}

void sweep(Model *model, uint64_t *random)
{
    for (int document = 0; document < model->document_count; document++)
        for (int token = model->starts[document]; token < model->starts[document + 1]; token++)
            resample_token(model, document, token, random);
}
