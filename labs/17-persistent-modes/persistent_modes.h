// Every rank of `comm` calls each of these functions.
#pragma once

#include <mpi.h>

// Announces that every rank has begun to receive versions[index].
typedef void Confirm(int index);

// Copies the `count` ints of `versions` from rank 0 to every other rank, one at a time.
void roll_out(int *versions, int count, Confirm *confirm, MPI_Comm comm);

// In each step, the n doubles of `load` move one rank to the right round a ring, and are treated.
void conveyor(double *load, int n, int steps, MPI_Comm comm);

// In each step, this rank and its partner swap their fields, and each mixes the other's into its
// own.
void couple(double *field, int n, int steps, int partner, MPI_Comm comm);
