// Expect: 0 limit-exceeded computes for more than
// Loops for a minute as it is loaded.
#include "pair.h"
#include <time.h>

__attribute__((constructor)) static void prepare(void)
{
    while (clock() < 60 * CLOCKS_PER_SEC)
        continue;
}

int add(int value, MPI_Comm comm) { return add_rightly(value, comm); }
int twice(int number) { return 2 * number; }
