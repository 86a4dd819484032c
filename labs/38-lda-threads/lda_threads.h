#pragma once

#include "lda_sample.h"

// Each of these starts a team of threads, of the size that OpenMP chooses.

// Fills in the K weights for a token of that document and word. The threads share the topics.
void weigh_topics(const Model *model, int document, int word, double *weights);

// Both resample every token once, and the threads share the documents. `seed` is new each time.
void sweep_shared(Model *model, uint64_t seed); // all threads update the model's counts
void sweep_copies(Model *model, uint64_t seed); // each has its own by_word and totals until the end
