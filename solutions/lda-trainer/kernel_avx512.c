/* The kernels on 512-bit vectors, for x86 processors with AVX-512. */
#include "kernel.h"

#ifdef __x86_64__
#define LANES 16
#define TARGET __attribute__((target("avx512f,avx512dq,fma")))

#include "dense.h"
#include "sparse.h"

static bool runs_here(void)
{
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
}

const struct kernel kernel_avx512 = {"avx512", LANES, runs_here, dense_pass, sparse_pass};
#endif
