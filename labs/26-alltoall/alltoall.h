// Every rank of `comm` calls each of these functions. Matrices are stored row after row.
#pragma once

#include <mpi.h>

// This rank owes owes[r] to each rank r. Sets balance[r] to what r owes this rank, less that.
void settle_up(const int *owes, int *balance, MPI_Comm comm);

// Each rank has the next `count` rows of an n by n matrix, where n is count times the number of
// ranks. Fills `result` with the same rows of its transpose.
void transpose(const int *rows, int *result, int count, MPI_Comm comm);

// Each key belongs to rank key / width. Returns all that belong here, in rising order and from
// malloc, and sets *total to their number. It may reorder this rank's `count` keys.
int *bucket_sort(int *keys, int count, int width, int *total, MPI_Comm comm);

// Rank r has the next counts[r] rows of an n by n matrix. Fills `columns` with the same block of
// its columns: n rows of counts[rank] elements. Every rank has all of `counts`.
void rows_to_columns(const int *rows, int *columns, const int *counts, int n, MPI_Comm comm);
