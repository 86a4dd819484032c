#include "pair.h"

// The private solution.
int add(int value, MPI_Comm comm) { return add_rightly(value, comm); } // private solution
int twice(int number) { return 2 * number; }
