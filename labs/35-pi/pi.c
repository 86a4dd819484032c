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
    // TODO (task 3): share out the strips that this leaves over.
    return rank * (n / size);
}

// The next number of the input, or 0 at its end.
static int next_n(int rank)
{
    int n = 0;
    if (rank == 0 && scanf("%d", &n) != 1)
        n = 0;
    // TODO (task 1): only rank 0 knows n so far.
    return n;
}

static void estimate(int n, bool in_blocks, int rank, int size)
{
    // TODO (tasks 1 and 4): take only this rank's strips, cyclically or in a block.
    const double part = strips(0, n, 1, n);
    printf("Rank %d adds %.9f\n", rank, part);

    // TODO (task 1): add up the parts on rank 0.
    double pi = part;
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

    // TODO (task 2): go on until n is 0.
    const int n = next_n(rank);
    if (n > 0)
        estimate(n, in_blocks, rank, size);

    MPI_Finalize();
    return 0;
}
