// Every rank of `comm` calls each of these functions.
#pragma once

#include <mpi.h>

// Does one piece of some computation. Pieces are numbered from 0.
typedef void Work(int piece);

// Copies the n doubles of `snapshot` from rank 0 to rank 1, while rank 0 does all the pieces.
void save_snapshot(double *snapshot, int n, int pieces, Work *work, MPI_Comm comm);

// Rank 0 fills reports[r] with the `report` of each rank r, and does chores until all are in.
// It returns how many it did. Other ranks have no array, and return 0.
int collect_reports(int report, int *reports, int chores, Work *chore, MPI_Comm comm);

// Computes result[1] to result[n]. signal[0] and signal[n + 1] are ghosts, not yet filled.
void smooth(double *signal, double *result, int n, MPI_Comm comm);

// Adds to `forces` the pull of all ranks' bodies on this rank's n.
void add_forces(const double *bodies, double *forces, int n, MPI_Comm comm);
