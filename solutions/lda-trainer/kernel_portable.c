/* The kernels on 128-bit vectors, which the compiler can build for any processor. */
#define LANES 4
#define TARGET

#include "dense.h"
#include "sparse.h"

static bool runs_here(void)
{
    return true;
}

const struct kernel kernel_portable = {"portable", LANES, runs_here, dense_pass, sparse_pass};
