// The matrix stays where it is, and an allgather brings each rank the whole vector.
// Cost of a product: n * n / p multiplications on each rank, which receives fewer than n numbers.
#include "allgather.h"

#include <stdlib.h>

int race_place(double seconds, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    double times[size];
    MPI_Allgather(&seconds, 1, MPI_DOUBLE, times, 1, MPI_DOUBLE, comm);
    int place = 1;
    for (int r = 0; r < size; r++)
        if (times[r] < seconds)
            place++;
    return place;
}

static void multiply_rows(const double *rows, int count, int n, const double *x, double *y)
{
    for (int i = 0; i < count; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++)
            sum += rows[i * n + j] * x[j];
        y[i] = sum;
    }
}

void multiply(const double *rows, const double *x, double *y, int count, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    const int n = count * size;
    double *whole = malloc(n * sizeof(double));
    MPI_Allgather(x, count, MPI_DOUBLE, whole, count, MPI_DOUBLE, comm);
    multiply_rows(rows, count, n, whole, y);
    free(whole);
}

int *merge_sightings(const int *sightings, int count, int *total, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    int counts[size], starts[size];
    MPI_Allgather(&count, 1, MPI_INT, counts, 1, MPI_INT, comm);
    *total = 0;
    for (int r = 0; r < size; r++) {
        starts[r] = *total;
        *total += counts[r];
    }
    int *merged = malloc(*total * sizeof(int));
    MPI_Allgatherv(sightings, count, MPI_INT, merged, counts, starts, MPI_INT, comm);
    return merged;
}

void migrate(const double *rows, const int *counts, double *people, int n, int years, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int starts[size];
    for (int r = 0; r < size; r++)
        starts[r] = r == 0 ? 0 : starts[r - 1] + counts[r - 1];

    double *next = malloc(counts[rank] * sizeof(double));
    for (int year = 0; year < years; year++) {
        multiply_rows(rows, counts[rank], n, people, next);
        MPI_Allgatherv(next, counts[rank], MPI_DOUBLE, people, counts, starts, MPI_DOUBLE, comm);
    }
    free(next);
}
