/* The kernels at the width of AVX-512 in portable instructions, so that any machine tests it. */
#include "kernel_wide.h"

#define LANES 16
#define TARGET

#include "dense.h"
#include "sparse.h"

static bool runs_here(void)
{
    return true;
}

const struct kernel kernel_wide = {"wide", LANES, runs_here, dense_pass, sparse_pass};
