#include "work.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double f(double x)
{
    return x * x;
}

// The area of `count` slices, from slice number `first` on. Slice 0 begins at a.
static double trapezoids(double a, double h, int first, int count)
{
    double area = 0;
    for (int i = first; i < first + count; i++)
        area += h * (f(a + i * h) + f(a + (i + 1) * h)) / 2;
    lab_work(count);
    return area;
}

// Every rank calls these two. On rank 0 they return the sum of all the parts.
static double sum_by_send(double part, int rank, int size)
{
    // TODO (task 1): bring the parts to rank 0 with MPI_Send and MPI_Recv.
    return part;
}

static double sum_by_reduce(double part)
{
    // TODO (task 2): do the same with MPI_Reduce.
    return part;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    const char *method = argc > 1 ? argv[1] : "reduce";
    const double a = argc > 2 ? atof(argv[2]) : 0;
    const double b = argc > 3 ? atof(argv[3]) : 3;
    const int n = argc > 4 ? atoi(argv[4]) : 1024;

    // TODO (tasks 1 and 3): take only this rank's block of the n slices.
    int first = 0;
    int count = n;

    const double part = trapezoids(a, (b - a) / n, first, count);
    const double total =
        strcmp(method, "send") == 0 ? sum_by_send(part, rank, size) : sum_by_reduce(part);
    if (rank == 0)
        printf("Integral: %.9f\n", total);

    MPI_Finalize();
    return 0;
}
