#pragma once
#include <mpi.h>

int add(int value, MPI_Comm comm); // the sum on rank 0, and 0 on rank 1
int twice(int number);

// For answers that misbehave in some other way.
static inline int add_rightly(int value, MPI_Comm comm)
{
    int rank, other;
    MPI_Comm_rank(comm, &rank);
    if (rank == 1)
        return MPI_Send(&value, 1, MPI_INT, 0, 0, comm);
    MPI_Recv(&other, 1, MPI_INT, 1, 0, comm, MPI_STATUS_IGNORE);
    return value + other;
}
