#pragma once

#include <mpi.h>
#include <stdbool.h>

// ---- Arithmetic, with no MPI. Items are numbered from 0 to n - 1, and ranks from 0 to p - 1.

// Blocks: consecutive, with sizes that differ by at most one, and the longer ones first.
int block_count(int n, int p, int rank); // how many items the rank has
int block_start(int n, int p, int rank); // how many the ranks before it have
int block_owner(int i, int n, int p);    // the rank that has item i

// Block-cyclic: blocks of `width` items are dealt to the ranks in turn. The last may be short.
int cyclic_owner(int i, int width, int p);           // the rank that has item i
int cyclic_place(int i, int width, int p);           // its index among that rank's items
int cyclic_count(int n, int width, int p, int rank); // how many items the rank has

// ---- Every rank of `comm` calls these, with the same n, width and root. Only the root has
// `values`; elsewhere it is NULL.

// Moves the values that match to the front of `values`, in order. The root returns their number,
// and the other ranks return 0.
int keep_matches(int *values, int n, bool (*matches)(int), int root, MPI_Comm comm);

// Fills `mine`, which has just enough room, with this rank's block-cyclic share of the values.
void deal_cyclic(const int *values, int n, int width, int *mine, int root, MPI_Comm comm);
