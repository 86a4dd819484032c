// Every rank of `comm` calls each of these functions. An array is this rank's piece of one series,
// whose pieces lie end to end in rank order.
#pragma once

#include <mpi.h>

enum {
    GAP = -999 // no real reading has this value
};

typedef struct {
    int count;  // on this rank
    int offset; // on the ranks before it
    int total;  // on all ranks
} Kept;

// Returns the number of pages on this rank and all before it.
int last_page(int pages, MPI_Comm comm);

// Replaces each amount by the sum of the series up to and including it.
void running_balance(long *amounts, int n, MPI_Comm comm);

// Moves the values that are greater than `limit` to the front of the array, in order.
Kept keep_above(int *values, int n, int limit, MPI_Comm comm);

// Replaces each GAP by the last real reading before it in the series, if there is one.
void fill_gaps(int *readings, int n, MPI_Comm comm);
