// An answer in which every task deadlocks or crashes.
#include "ring.h"

void neighbours(int *left, int *right, MPI_Comm comm)
{
    left[1] = right[1] = 0;
}

int ring_sum(int value, MPI_Comm comm)
{
    MPI_Recv(&value, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
    return value;
}

void ring_spread(int *data, int n, int root, MPI_Comm comm)
{
    MPI_Ssend(data, n, MPI_INT, root, 0, comm);
}
