// Every rank of `comm` calls each of these functions.
#pragma once

#include <mpi.h>

// Fills `backup` with the partner's n ints. Ranks 0 and 1 are partners, as are 2 and 3, and so on.
void swap_backups(const int *mine, int *backup, int n, MPI_Comm comm);

// Replaces the n ints of `block` with those of the rank `distance` places to the left, in a ring.
void rotate(int *block, int n, int distance, MPI_Comm comm);

// Returns the mean temperature of this rank and its two neighbours in a line. A neighbour that is
// missing counts as `outside`.
double smooth(double temperature, double outside, MPI_Comm comm);

// Sets is_owed[r] to what rank r holds for this rank in its `owes`. Both have an entry a rank.
void settle_debts(const int *owes, int *is_owed, MPI_Comm comm);
