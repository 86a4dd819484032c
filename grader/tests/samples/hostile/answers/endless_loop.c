// Expect: 4 limit-exceeded computes for more than 0.2 s
// Loops for a minute of CPU time.
#include "pair.h"
#include <time.h>

int twice(int number) { return 2 * number; }

int add(int value, MPI_Comm comm)
{
    while (clock() < 60 * CLOCKS_PER_SEC)
        continue;
    return add_rightly(value, comm);
}
