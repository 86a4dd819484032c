/* A generated corpus whose topics are known, so that anyone can see a sampler find them. */
#ifndef PLANTED_H
#define PLANTED_H

#include "corpus.h"

enum {
    PLANTED_TOPICS = 10
};

/* On rank 0. The words are always the same; the seed chooses their starting topics. */
void planted_generate(struct corpus *corpus, uint64_t seed);

#endif
