#include "alltoall.h"

#include <stdlib.h>

void settle_up(const int *owes, int *balance, MPI_Comm comm)
{
    // TODO: learn what each rank owes this one, and set that against what it is owed.
}

void transpose(const int *rows, int *result, int count, MPI_Comm comm)
{
    // TODO: pack a tile for each rank, exchange the tiles, and unpack each one transposed.
}

int *bucket_sort(int *keys, int count, int width, int *total, MPI_Comm comm)
{
    // TODO: send each key to the rank that it belongs to, and sort those that arrive.
    *total = 0;
    return NULL;
}

void rows_to_columns(const int *rows, int *columns, const int *counts, int n, MPI_Comm comm)
{
    // TODO: describe each rank's tile with a datatype, and exchange the tiles where they lie.
}
