// Every rank of `comm` calls each of these functions, with the same `root`.
#pragma once

#include <mpi.h>

// Each rank has n >= 1 readings. Fills the root's `ranges` with the lowest and highest of rank 0,
// then those of rank 1, and so on. Elsewhere `ranges` is NULL.
void collect_ranges(const double *readings, int n, double *ranges, int root, MPI_Comm comm);

// Sets sum[i] = a[i] + b[i] on the root. Elsewhere the three arrays are NULL. Every rank knows n,
// which is a multiple of the number of ranks.
void add_vectors(const double *a, const double *b, double *sum, int n, int root, MPI_Comm comm);

// Replaces each of the root's n values by f(value). Elsewhere `values` is NULL and n is 0.
void apply_all(int *values, int n, int (*f)(int), int root, MPI_Comm comm);
