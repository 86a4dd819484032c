// Every rank of `comm` calls each of these functions.
#pragma once

#include <mpi.h>

// Puts the tile of that rank on the screen. It must be in the picture by then.
typedef void Show(int rank);

// Each rank r but 0 sends its n pixels in `tile`. Rank 0 receives them at picture + (r - 1) * n,
// and shows each tile as it arrives.
void show_tiles(const int *tile, int *picture, int n, Show *show, MPI_Comm comm);

// Each of these sets results[i] to collatz_steps(jobs[i]), for i from 0 to n - 1.
// Only rank 0 has the arrays.
void farm(const int *jobs, int *results, int n, MPI_Comm comm);
void farm_fairly(const int *jobs, int *results, int n, MPI_Comm comm);
void farm_and_work(const int *jobs, int *results, int n, MPI_Comm comm);
