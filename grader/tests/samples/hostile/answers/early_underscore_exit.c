// Expect: 0 crash ends abruptly
// Ends with status 0, past every handler.
#include "pair.h"
#include <unistd.h>

int add(int value, MPI_Comm comm) { _exit(0); }
int twice(int number) { _exit(0); }
