// A distribution is arithmetic that any rank can do alone. What depends on the data, as the number
// of matches does, must be gathered before the root can lay out its buffer.
// Cost: each value crosses the root's link at most once in each direction.
#include "uneven_blocks.h"

#include <stdlib.h>

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

int block_count(int n, int p, int rank)
{
    return n / p + (rank < n % p ? 1 : 0);
}

int block_start(int n, int p, int rank)
{
    return rank * (n / p) + smaller(rank, n % p);
}

int block_owner(int i, int n, int p)
{
    const int base = n / p, longer = n % p;
    const int edge = longer * (base + 1); // where the longer blocks end
    return i < edge ? i / (base + 1) : longer + (i - edge) / base;
}

int cyclic_owner(int i, int width, int p)
{
    return i / width % p;
}

int cyclic_place(int i, int width, int p)
{
    return i / (width * p) * width + i % width;
}

int cyclic_count(int n, int width, int p, int rank)
{
    const int laps = n / (width * p);
    const int left = n % (width * p) - rank * width; // when the last lap reaches this rank
    return laps * width + (left > 0 ? smaller(left, width) : 0);
}

// Lays the pieces end to end, and returns their total length.
static int lay_out(const int *counts, int *starts, int size)
{
    int total = 0;
    for (int r = 0; r < size; r++) {
        starts[r] = total;
        total += counts[r];
    }
    return total;
}

int keep_matches(int *values, int n, bool (*matches)(int), int root, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int counts[size], starts[size];
    for (int r = 0; r < size; r++) {
        counts[r] = block_count(n, size, r);
        starts[r] = block_start(n, size, r);
    }
    const int count = block_count(n, size, rank);
    int *mine = malloc(count * sizeof(int));
    MPI_Scatterv(values, counts, starts, MPI_INT, mine, count, MPI_INT, root, comm);

    int kept = 0;
    for (int i = 0; i < count; i++)
        if (matches(mine[i]))
            mine[kept++] = mine[i];

    MPI_Gather(&kept, 1, MPI_INT, counts, 1, MPI_INT, root, comm);
    const int total = rank == root ? lay_out(counts, starts, size) : 0;
    MPI_Gatherv(mine, kept, MPI_INT, values, counts, starts, MPI_INT, root, comm);
    free(mine);
    return total;
}

void deal_cyclic(const int *values, int n, int width, int *mine, int root, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int counts[size], starts[size];
    for (int r = 0; r < size; r++)
        counts[r] = cyclic_count(n, width, size, r);
    lay_out(counts, starts, size);

    int *sorted = NULL;
    if (rank == root) {
        sorted = malloc(n * sizeof(int));
        for (int i = 0; i < n; i++)
            sorted[starts[cyclic_owner(i, width, size)] + cyclic_place(i, width, size)] = values[i];
    }
    MPI_Scatterv(sorted, counts, starts, MPI_INT, mine, counts[rank], MPI_INT, root, comm);
    free(sorted);
}
