// Expect: 10
// The neighbour of all the others.
#include "pair.h"

int add(int value, MPI_Comm comm) { return add_rightly(value, comm); }
int twice(int number) { return 2 * number; }
