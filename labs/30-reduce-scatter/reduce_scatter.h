// Every rank of `comm` calls each of these functions. `counts` is the same on all of them: it has
// the length of each rank's block, and adds up to n.
#pragma once

#include <mpi.h>

#define MOMENTUM 0.9
#define RATE 0.1

// Returns how often this rank's number occurs in all ranks' `addresses`.
int parcels_for_me(const int *addresses, int n, MPI_Comm comm);

// y = A x, for an n by n matrix. This rank has a block of x and y, and those columns of A, one
// column after another.
void multiply(const double *columns, const double *x, double *y, int n, const int *counts,
              MPI_Comm comm);

// Updates all n weights, and this rank's block of the velocity, from the ranks' mean gradient.
void train_step(double *weights, double *velocity, const double *gradient, int n, const int *counts,
                MPI_Comm comm);
