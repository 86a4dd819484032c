#include "scatter_gather.h"

#include <stdlib.h>
#include <string.h>

void collect_ranges(const double *readings, int n, double *ranges, int root, MPI_Comm comm)
{
    // TODO: find this rank's lowest and highest reading, and gather them on the root.
}

void add_vectors(const double *a, const double *b, double *sum, int n, int root, MPI_Comm comm)
{
    // TODO: scatter both vectors, add this rank's pieces, and gather the sum.
}

void apply_all(int *values, int n, int (*f)(int), int root, MPI_Comm comm)
{
    // TODO: share out the calls of f, even when the number of ranks does not divide n.
}
