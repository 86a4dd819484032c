#include "reduce_scatter.h"

#include <stdlib.h>

int parcels_for_me(const int *addresses, int n, MPI_Comm comm)
{
    // TODO: count this rank's parcels for each rank, and have the counts added up.
    return 0;
}

void multiply(const double *columns, const double *x, double *y, int n, const int *counts,
              MPI_Comm comm)
{
    // TODO: work out what these columns add to each element of y, then sum and share that out.
}

void train_step(double *weights, double *velocity, const double *gradient, int n, const int *counts,
                MPI_Comm comm)
{
    // TODO: get this rank's block of the mean gradient, update that block, and share the weights.
}
