/* The tuned sampler, for callers that choose the kernel themselves. */
#ifndef SAMPLER_H
#define SAMPLER_H

#include "kernel.h"

/* Collective, like lda_sampler_create. Every rank must make the same choice. */
struct lda_sampler *sampler_create(const struct lda_shard *shard, const struct kernel *kernel,
                                   enum layout layout);

#endif
