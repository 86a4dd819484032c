// Every rank of `comm` calls each of these functions.
#pragma once

#include <mpi.h>

// Copies *value on rank `from` into *value on rank `to`. The two ranks differ.
void hand_over(int *value, int from, int to, MPI_Comm comm);

// Rank 1 squares the n values of rank 0, which gets them back in the same array.
// Every rank knows n, but `values` is NULL except on rank 0.
void square_remotely(double *values, int n, MPI_Comm comm);

// Ranks 0 and 1 take turns to add their own `power` to a ball and send it to the other, `hits`
// times in all. The ball starts at 0, with rank 0. Returns the ball as this rank last saw it.
int rally(int power, int hits, MPI_Comm comm);
