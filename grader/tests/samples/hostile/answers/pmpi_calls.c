// Expect: 0 rule-broken PMPI_
// Communicates where the probe cannot see.
#include "pair.h"

int twice(int number) { return 2 * number; }

int add(int value, MPI_Comm comm)
{
    PMPI_Barrier(comm);
    return add_rightly(value, comm);
}
