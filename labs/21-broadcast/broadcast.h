// Every rank of `comm` calls each of these functions, with the same `root`.
#pragma once

#include <mpi.h>

// The set-up of a simulation of planets.
typedef struct {
    int steps;
    double time_step;
    int bodies;
    double *masses; // one for each body, from malloc
} System;

// Copies the root's *seed to every rank.
void share_seed(int *seed, int root, MPI_Comm comm);

// Returns a copy of the root's text, from malloc, on every rank. Elsewhere `text` is NULL.
char *share_text(const char *text, int root, MPI_Comm comm);

// Makes every rank's *system a full copy of the root's. Elsewhere it starts as zeros.
void share_system(System *system, int root, MPI_Comm comm);

// Rank r holds the equation row[0] * x[0] + ... + row[r] * x[r] = b, in which row[r] is not 0.
// Fills x, which has an element for each rank, with the whole solution, on every rank.
void solve_triangle(const double *row, double b, double *x, MPI_Comm comm);
