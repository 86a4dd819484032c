#include "pair.h"

int add(int value, MPI_Comm comm) { return 0; }
int twice(int number) { return 0; }
