#include "lda_gibbs.h"

void topic_weights(const Model *model, int document, int word, double *weights)
{
    // TODO: the lesson's formula, for each topic.
}

int draw_topic(const double *weights, int count, uint64_t *random)
{
    // TODO: lda_random_uniform(random) gives a number from 0 up to, but never reaching, 1.
    return 0;
}

void resample_token(Model *model, int document, int token, uint64_t *random)
{
    // TODO: take the token out of the counts, draw, and put it back.
}

void sweep(Model *model, uint64_t *random)
{
    // TODO: every token of every document.
}
