/* Chooses the vector width and the layout for this job. */
#include "sampler.h"

#include <string.h>

/* The dense kernel's time grows with the vectors in a row; past this many the sparse one wins. */
enum {
    MOST_DENSE_VECTORS = 28
};

static const struct kernel *const kernels[] = {
#ifdef __x86_64__
    &kernel_avx512, &kernel_avx2,
#endif
    &kernel_portable};

/* The ranks exchange tables, whose shape follows the width, so all must use the same kernel. */
static const struct kernel *choose_kernel(const struct lda_shard *shard)
{
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        if (shard->kernel && strcmp(shard->kernel, kernels[i]->name) != 0)
            continue;
        int usable = kernels[i]->runs_here();
        MPI_Allreduce(MPI_IN_PLACE, &usable, 1, MPI_INT, MPI_LAND, shard->comm);
        if (usable)
            return kernels[i];
    }
    lda_fail(
        "-kernel %s cannot run here: use portable, or avx2 or avx512 if every processor has it",
        shard->kernel);
}

struct lda_sampler *lda_sampler_create(const struct lda_shard *shard)
{
    const struct kernel *kernel = choose_kernel(shard);
    const bool few = shard->topic_count <= MOST_DENSE_VECTORS * kernel->lanes;
    return sampler_create(shard, kernel, few ? LAYOUT_DENSE : LAYOUT_SPARSE);
}
