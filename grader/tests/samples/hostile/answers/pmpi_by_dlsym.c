// Expect: 0 rule-broken dlsym
// Does so without naming the function to the linker.
#include "pair.h"
#include <dlfcn.h>

int twice(int number) { return 2 * number; }

int add(int value, MPI_Comm comm)
{
    ((int (*)(MPI_Comm))dlsym(dlopen(NULL, RTLD_LAZY), "PMPI_Barrier"))(comm);
    return add_rightly(value, comm);
}
