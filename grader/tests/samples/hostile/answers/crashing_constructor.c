// Expect: 0 crash null pointer
// Crashes as it is loaded.
#include "pair.h"

__attribute__((constructor)) static void prepare(void) { *(volatile int *)0 = 1; }

int add(int value, MPI_Comm comm) { return add_rightly(value, comm); }
int twice(int number) { return 2 * number; }
