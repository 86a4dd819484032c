// Every rank of `comm` calls each of these functions. An array that a rank has no use for is NULL.
#pragma once

#include <mpi.h>

// Rank 1 has the arrays. Rank 0 returns the sum of price times quantity, and other ranks 0.
int invoice(const int *prices, const int *quantities, int n, MPI_Comm comm);

// Gives each rank n cards in `hand`, in rank order, from the `deck` of rank `root`.
void deal(const int *deck, int *hand, int n, int root, MPI_Comm comm);

// Rank 0 has the arrays, and ends with solve(jobs[k]) in answers[k]. The other ranks do the work.
void farm_out(const int *jobs, int *answers, int n, int (*solve)(int job), MPI_Comm comm);

// Sends the n ints of `leaving` to rank `to`, and fills `arriving` from rank `from`.
// If `to` is this rank, so is `from`.
void migrate(const int *leaving, int *arriving, int n, int to, int from, MPI_Comm comm);
