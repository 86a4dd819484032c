// Each of these copies the n ints of `data` on rank `root` into `data` on every other rank.
// Every rank of `comm` calls it, with the same n, piece and root.
#pragma once

#include <mpi.h>

// The root sends to everyone itself.
void flat_broadcast(int *data, int n, int root, MPI_Comm comm);

// Every rank that has the data helps to spread it.
void tree_broadcast(int *data, int n, int root, MPI_Comm comm);

// The data streams down a chain of ranks, `piece` ints at a time. The last piece may be shorter.
void pipeline_broadcast(int *data, int n, int piece, int root, MPI_Comm comm);
