// Every rank works out its contribution to the whole result, and receives its own block of the sum.
// Cost: a rank sends about n elements and keeps n / p; an allreduce would send twice that.
#include "reduce_scatter.h"

#include <stdlib.h>

int parcels_for_me(const int *addresses, int n, MPI_Comm comm)
{
    int size, mine;
    MPI_Comm_size(comm, &size);
    int *tally = calloc(size, sizeof *tally);
    for (int i = 0; i < n; i++)
        tally[addresses[i]]++;
    MPI_Reduce_scatter_block(tally, &mine, 1, MPI_INT, MPI_SUM, comm);
    free(tally);
    return mine;
}

void multiply(const double *columns, const double *x, double *y, int n, const int *counts,
              MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    double *partial = calloc(n, sizeof *partial);
    for (int j = 0; j < counts[rank]; j++)
        for (int i = 0; i < n; i++)
            partial[i] += columns[j * n + i] * x[j];
    MPI_Reduce_scatter(partial, y, counts, MPI_DOUBLE, MPI_SUM, comm);
    free(partial);
}

void train_step(double *weights, double *velocity, const double *gradient, int n, const int *counts,
                MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int *starts = calloc(size, sizeof *starts);
    for (int r = 1; r < size; r++)
        starts[r] = starts[r - 1] + counts[r - 1];

    double *sum = malloc(counts[rank] * sizeof *sum);
    MPI_Reduce_scatter(gradient, sum, counts, MPI_DOUBLE, MPI_SUM, comm);
    for (int i = 0; i < counts[rank]; i++) {
        velocity[i] = MOMENTUM * velocity[i] + sum[i] / size;
        weights[starts[rank] + i] -= RATE * velocity[i];
    }
    MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DOUBLE, weights, counts, starts, MPI_DOUBLE, comm);
    free(sum);
    free(starts);
}
