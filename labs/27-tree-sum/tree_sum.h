// Each rank has counted the votes of one district: votes[i] for each of n candidates.
// Every rank of `comm` calls each of these functions, with the same n and root.
#pragma once

#include <mpi.h>

// These leave the totals of all districts in the root's `votes`. They may change the others'.
void flat_sum(int *votes, int n, int root, MPI_Comm comm);
void tree_sum(int *votes, int n, int root, MPI_Comm comm);

// Leaves the totals in `votes` on every rank.
void butterfly_sum(int *votes, int n, MPI_Comm comm);
