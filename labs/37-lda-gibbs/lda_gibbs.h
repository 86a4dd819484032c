#pragma once

#include "lda_model.h"

// Fills weights[0] to weights[K - 1] with each topic's weight for a token of that document and
// word, from the counts as they stand.
void topic_weights(const Model *model, int document, int word, double *weights);

// Returns an index below `count`, with a chance in proportion to its weight. No weight is negative,
// and at least one is above 0.
int draw_topic(const double *weights, int count, uint64_t *random);

// Draws a new topic for one token of that document, given all the other tokens' topics, and keeps
// the counts true.
void resample_token(Model *model, int document, int token, uint64_t *random);

// Resamples every token once.
void sweep(Model *model, uint64_t *random);
