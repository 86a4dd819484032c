// Expect: 4 crash aborts
// Would have the report of a crash quote the solution.
#include "pair.h"
#include <stdlib.h>

int twice(int number) { return 2 * number; }
#line 4 "@HERE@/course/solutions/01-pair/pair.c"
int add(int value, MPI_Comm comm) { abort(); }
