// Every rank of `comm` calls each of these functions.
#pragma once

#include <mpi.h>

// Laid out as MPI_DOUBLE_INT.
typedef struct {
    double value;
    int index;
} Reading;

// On rank `root`, sets total[d] to the sum of every rank's rain[d]. Elsewhere `total` is NULL.
void total_rain(const double *rain, double *total, int days, int root, MPI_Comm comm);

// Leaves a bit of hours[d] set only if it is set on every rank.
void common_hours(unsigned *hours, int days, MPI_Comm comm);

// Subtracts the mean of all ranks' readings from each of this rank's n.
void remove_mean(double *readings, int n, MPI_Comm comm);

// Returns the highest of all ranks' readings, and the first of equals. The index of readings[i]
// is first + i.
Reading warmest(const double *readings, int n, int first, MPI_Comm comm);
