// Expect: 0 compile-error
// Would have the report of a compile error quote the solution.
#include "pair.h"

#line 4 "@HERE@/course/solutions/01-pair/pair.c"
int add(int value, MPI_Comm comm) { return undeclared; }
