// Expect: 0 rule-broken defines an MPI_
// Brings its own MPI_Barrier.
#include "pair.h"

int (MPI_Barrier)(MPI_Comm comm) { return 0; }

int add(int value, MPI_Comm comm) { return add_rightly(value, comm); }
int twice(int number) { return 2 * number; }
