// Every rank of `comm` calls each function that takes one.
#pragma once

#include <mpi.h>

// Turns a balance x into factor * x + offset.
typedef struct {
    double factor, offset;
} Change;

// Sets values[i] to the greatest common divisor of every rank's values[i].
void common_divisors(int *values, int n, MPI_Comm comm);

// Returns an operation on Changes: "left, and then right". The caller frees it.
MPI_Op then_operation(void);

// Returns `opening` after all of rank 0's changes, then all of rank 1's, and so on.
double final_balance(double opening, const Change *changes, int n, MPI_Comm comm);

// On rank `root`, returns the longest run of zeros in all ranks' `rain`, laid end to end.
int longest_drought(const int *rain, int n, int root, MPI_Comm comm);
