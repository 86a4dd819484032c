// Every rank of `comm` calls each of these functions. An array that a rank has no use for is NULL.
#pragma once

#include <mpi.h>

// Passes the `address` of rank `caller` to rank 0, and from there to all other ranks, the crews.
// The caller returns the number of crews that have picked up; other ranks return the address.
int dispatch(int address, int caller, MPI_Comm comm);

// Passes rank 0's n parts down the line. Each rank adds its `extra`, and the last fills `products`.
void assemble(const int *parts, int *products, int n, int extra, MPI_Comm comm);

// Copies chunks * n ints from `file` on rank 0 to `file` on rank 1, with at most `window` chunks
// under way. `window` is 1 or more, and there are at least two ranks.
void upload(int *file, int chunks, int n, int window, MPI_Comm comm);
