/* The inner loops, which are written once (dense.h, sparse.h) and built for each vector width.
 *
 * Both draw token by token from the exact conditional of collapsed Gibbs sampling,
 *
 *     p(k)  ~  (n_dk + alpha) (n_wk + beta) / (n_k + V beta),
 *
 * where the counts leave out the token itself. Neither calls MPI. */
#ifndef KERNEL_H
#define KERNEL_H

#include "plan.h"
#include "table.h"

#include <stdbool.h>

enum {
    KERNEL_COLUMNS = 32
}; /* the sparse kernel's arrays over topics are multiples of this */

/* What lasts from one pass to the next. Arrays over topics have `stride` entries. */
struct chain {
    const struct lda_shard *shard;
    int stride;
    uint64_t random;
    struct table documents; /* n_dk, for the sampled documents */
    int *totals;            /* n_k */
    int *word_counts;       /* sparse: n_wk of one word */
    float *inverses;        /* dense: a bound on 1 / (n_k + V beta) */
    float *factors;         /* sparse: (n_wk + beta) / (n_k + V beta) */
    float *sums;            /* running sums: PLAN_BATCH rows when dense, one when sparse */
};

/* Resamples the plan's tokens, whose words must all be in the block that the table holds. */
typedef void kernel_pass(struct chain *chain, struct table *table, const struct plan *plan);

struct kernel {
    const char *name;
    int lanes;
    bool (*runs_here)(void);
    kernel_pass *dense, *sparse;
};

extern const struct kernel kernel_portable;
#ifdef __x86_64__
extern const struct kernel kernel_avx2, kernel_avx512;
#endif

#endif
