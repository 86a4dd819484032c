// Every rank of `comm` calls each of these functions.
#pragma once

#include <mpi.h>

// Overwrites `draft` with this rank's letter to rank `to`.
typedef void Compose(int *draft, int to);

// Sends a letter of n ints to every other rank, and stores the one from rank r at inbox + r * n.
void swap_letters(int *draft, int *inbox, int n, Compose *compose, MPI_Comm comm);

// Overwrites `pixels` with that frame.
typedef void Render(int *pixels, int frame);

// Rank 0 renders frames of n ints, and has only `slots`, with room for `window` of them.
// Rank 1 has only `film`, and stores frame f at film + f * n.
void stream_frames(int *slots, int *film, int frames, int n, int window, Render *render,
                   MPI_Comm comm);

// Each rank has a `table` with rows of `width` doubles. For every rank r, this one included,
// copies row wanted[r] of that rank's table to fetched + r * width.
void fetch_rows(const double *table, const int *wanted, double *fetched, int width, MPI_Comm comm);
