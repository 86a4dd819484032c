// Every rank of `comm` calls each of these functions.
//
// A strip has rows + 2 rows of `width` elements, one after another. Rows 1 to `rows` are this
// rank's own; rows 0 and rows + 1 are ghosts. Rank 0 has the top strip.
#pragma once

#include <mpi.h>

// Replaces the n doubles of `block` by those of the left neighbour in a ring.
void rotate(double *block, int n, MPI_Comm comm);

// Fills each ghost row with the neighbour's nearest row. With no neighbour, it stays as it is.
void exchange_halo(double *strip, int rows, int width, MPI_Comm comm);

// Advances this rank's rows by so many generations, on a board whose top and bottom are joined.
void play_life(unsigned char *strip, int rows, int width, int generations, MPI_Comm comm);
