#include "reduce.h"

#include <math.h>

void total_rain(const double *rain, double *total, int days, int root, MPI_Comm comm)
{
    // TODO: add up each day's rain over all ranks, on the root.
}

void common_hours(unsigned *hours, int days, MPI_Comm comm)
{
    // TODO: on every rank, keep only the bits that all ranks have set.
}

void remove_mean(double *readings, int n, MPI_Comm comm)
{
    // TODO: find the mean of the readings on all ranks, and subtract it.
}

Reading warmest(const double *readings, int n, int first, MPI_Comm comm)
{
    Reading best = {0, 0};
    // TODO: find this rank's best, and then the best of all.
    return best;
}
