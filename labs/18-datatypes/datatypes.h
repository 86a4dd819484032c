// Every rank of `comm` calls each of these functions. Matrices are stored row after row.
#pragma once

#include <mpi.h>

// Copies one column of rank 0's `matrix` into rank 1's `values`. Each has only its own array.
void copy_column(const double *matrix, double *values, int rows, int width, int column,
                 MPI_Comm comm);

// Copies the diagonal and all above it from rank 0's n by n matrix into rank 1's.
void copy_triangle(double *matrix, int n, MPI_Comm comm);

typedef struct {
    double xyz[3];
} Vector;

typedef struct {
    int id;
    Vector position, velocity;
    char kind;
    double scratch; // each rank's own: neither sent nor overwritten
} Particle;

// Copies n particles from rank 0 to rank 1.
void copy_particles(Particle *particles, int n, MPI_Comm comm);

// Only the root has `matrix`, with p * share columns. Rank r gets `share` of them, from column
// r * share on, and stores them in `columns`, one whole column after another.
void deal_columns(const double *matrix, double *columns, int rows, int share, int root,
                  MPI_Comm comm);
