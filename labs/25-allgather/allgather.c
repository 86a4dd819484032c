#include "allgather.h"

#include <stdlib.h>

int race_place(double seconds, MPI_Comm comm)
{
    // TODO: learn everyone's time, and work out this rank's place.
    return 0;
}

void multiply(const double *rows, const double *x, double *y, int count, MPI_Comm comm)
{
    // TODO: collect the whole of x, and multiply this rank's rows by it.
}

int *merge_sightings(const int *sightings, int count, int *total, MPI_Comm comm)
{
    // TODO: learn how long each list is, and then collect them all.
    *total = 0;
    return NULL;
}

void migrate(const double *rows, const int *counts, double *people, int n, int years, MPI_Comm comm)
{
    // TODO: each year, compute this rank's block of the new vector, and share it.
}
