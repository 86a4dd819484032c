/* The kernels on 256-bit vectors, for x86 processors with AVX2. */
#include "kernel.h"

#ifdef __x86_64__
#define LANES 8
#define TARGET __attribute__((target("avx2,fma")))

#include "dense.h"
#include "sparse.h"

static bool runs_here(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

const struct kernel kernel_avx2 = {"avx2", LANES, runs_here, dense_pass, sparse_pass};
#endif
