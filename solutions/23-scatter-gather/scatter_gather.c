// Scatter, compute, gather. Every count is the size of one rank's piece.
// Cost: the computing is divided by p, but nearly all the data passes through the root's one link.
#include "scatter_gather.h"

#include <stdlib.h>
#include <string.h>

void collect_ranges(const double *readings, int n, double *ranges, int root, MPI_Comm comm)
{
    double range[2] = {readings[0], readings[0]};
    for (int i = 1; i < n; i++) {
        if (readings[i] < range[0])
            range[0] = readings[i];
        if (readings[i] > range[1])
            range[1] = readings[i];
    }
    MPI_Gather(range, 2, MPI_DOUBLE, ranges, 2, MPI_DOUBLE, root, comm);
}

void add_vectors(const double *a, const double *b, double *sum, int n, int root, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    const int share = n / size;
    double *my_a = malloc(share * sizeof(double));
    double *my_b = malloc(share * sizeof(double));
    MPI_Scatter(a, share, MPI_DOUBLE, my_a, share, MPI_DOUBLE, root, comm);
    MPI_Scatter(b, share, MPI_DOUBLE, my_b, share, MPI_DOUBLE, root, comm);
    for (int i = 0; i < share; i++)
        my_a[i] += my_b[i];
    MPI_Gather(my_a, share, MPI_DOUBLE, sum, share, MPI_DOUBLE, root, comm);
    free(my_a);
    free(my_b);
}

void apply_all(int *values, int n, int (*f)(int), int root, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    MPI_Bcast(&n, 1, MPI_INT, root, comm);
    const int share = (n + size - 1) / size;
    int *mine = malloc(share * sizeof(int));
    int *padded = NULL;
    if (rank == root) {
        padded = calloc((size_t)share * size, sizeof(int));
        memcpy(padded, values, n * sizeof(int));
    }

    MPI_Scatter(padded, share, MPI_INT, mine, share, MPI_INT, root, comm);
    for (int i = 0; i < share && rank * share + i < n; i++)
        mine[i] = f(mine[i]);
    MPI_Gather(mine, share, MPI_INT, padded, share, MPI_INT, root, comm);

    if (rank == root)
        memcpy(values, padded, n * sizeof(int));
    free(padded);
    free(mine);
}
