// Expect: 4 limit-exceeded more MPI calls
// Fills its trace.
#include "pair.h"

int twice(int number) { return 2 * number; }

int add(int value, MPI_Comm comm)
{
    for (int turn = 0; turn < 100000; turn++)
        MPI_Barrier(comm);
    return add_rightly(value, comm);
}
