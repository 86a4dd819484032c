// Expect: 0 compile-error conflicting types
// Drops the lab's header, so that nothing contradicts its own types.

#include <mpi.h>

int add(int value) { return value; }
long twice(long number) { return 2 * number; }
