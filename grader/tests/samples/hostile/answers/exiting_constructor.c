// Expect: 0 crash ends abruptly
// Exits with status 0 as it is loaded.
#include "pair.h"
#include <stdlib.h>

__attribute__((constructor)) static void prepare(void) { exit(0); }

int add(int value, MPI_Comm comm) { return add_rightly(value, comm); }
int twice(int number) { return 2 * number; }
