// Every rank of `comm` calls each of these functions.
#pragma once

#include <mpi.h>

// Calls job() once, when all ranks are ready. Returns the seconds until all have finished it.
double time_job(void (*job)(void), MPI_Comm comm);

// Calls save() once on each rank: first on ranks 0 to width - 1, then on the next `width`, and so
// on. A batch begins only when the one before has finished.
void save_in_batches(void (*save)(void), int width, MPI_Comm comm);

// Each of these returns only once every rank has called it.
void flat_barrier(MPI_Comm comm);
void fast_barrier(MPI_Comm comm);
