// Rank 0 broadcasts n, every rank adds up its own strips, and a reduction collects the parts.
// Cost: n / p strips a rank, rounded up, and about 2 log2(p) rounds.
#include "pi.h"
#include "work.h"

#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// The area of strips first, first + step, ... below `end`, when there are n in all.
static double strips(int first, int end, int step, int n)
{
    double heights = 0;
    int count = 0;
    for (long i = first; i < end; i += step, count++) {
        const double x = ((double)i + 0.5) / n;
        heights += 4 / (1 + x * x);
    }
    lab_work(count);
    return heights / n;
}

int block_start(int rank, int size, int n)
{
    // The first `extra` ranks take one strip more.
    const int extra = n % size;
    return rank * (n / size) + (rank < extra ? rank : extra);
}

// The next number of the input, or 0 at its end.
static int next_n(int rank)
{
    int n = 0;
    if (rank == 0 && scanf("%d", &n) != 1)
        n = 0;
    MPI_Bcast(&n, 1, MPI_INT, 0, MPI_COMM_WORLD);
    return n;
}

static void estimate(int n, bool in_blocks, int rank, int size)
{
    const int first = block_start(rank, size, n), end = block_start(rank + 1, size, n);
    const double part = in_blocks ? strips(first, end, 1, n) : strips(rank, n, size, n);
    printf("Rank %d adds %.9f\n", rank, part);

    double pi = 0;
    MPI_Reduce(&part, &pi, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("Pi: %.9f\n", pi);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    const bool in_blocks = argc > 1 && strcmp(argv[1], "blocks") == 0;

    for (int n = next_n(rank); n > 0; n = next_n(rank))
        estimate(n, in_blocks, rank, size);

    MPI_Finalize();
    return 0;
}
