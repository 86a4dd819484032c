// Every rank of `comm` calls each of these functions.
#pragma once

#include <mpi.h>

// Returns this rank's place: 1 for the shortest time. Equal times share the better place.
int race_place(double seconds, MPI_Comm comm);

// Computes y = A x, where A is n by n and n is count times the number of ranks. Each rank has its
// block: `count` rows of A, one after another, and `count` elements of x and of y.
void multiply(const double *rows, const double *x, double *y, int count, MPI_Comm comm);

// Returns all ranks' lists joined in rank order, from malloc, and sets *total to its length.
int *merge_sightings(const int *sightings, int count, int *total, MPI_Comm comm);

// Replaces `people` by A times `people`, once for each year. A is n by n, and rank r has the next
// counts[r] of its rows. Every rank has all of `counts`, and all n of `people`, before and after.
void migrate(const double *rows, const int *counts, double *people, int n, int years,
             MPI_Comm comm);
