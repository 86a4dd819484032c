// Three global sums. Flat, the root receives p - 1 times. In a tree it receives ceil(log2 p) times.
// A butterfly gives every rank the total in floor(log2 p) rounds, and 2 more for surplus ranks.
#include "tree_sum.h"

#include <stdlib.h>

enum {
    TAG_VOTES
};

static void add(int *votes, const int *more, int n)
{
    for (int i = 0; i < n; i++)
        votes[i] += more[i];
}

static void receive_and_add(int *votes, int n, int source, MPI_Comm comm)
{
    int *theirs = malloc(n * sizeof(int));
    MPI_Recv(theirs, n, MPI_INT, source, TAG_VOTES, comm, MPI_STATUS_IGNORE);
    add(votes, theirs, n);
    free(theirs);
}

static void swap_and_add(int *votes, int n, int partner, MPI_Comm comm)
{
    int *theirs = malloc(n * sizeof(int));
    MPI_Sendrecv(votes, n, MPI_INT, partner, TAG_VOTES, theirs, n, MPI_INT, partner, TAG_VOTES,
                 comm, MPI_STATUS_IGNORE);
    add(votes, theirs, n);
    free(theirs);
}

void flat_sum(int *votes, int n, int root, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank != root) {
        MPI_Send(votes, n, MPI_INT, root, TAG_VOTES, comm);
        return;
    }
    for (int other = 0; other < size; other++)
        if (other != root)
            receive_and_add(votes, n, other, comm);
}

void tree_sum(int *votes, int n, int root, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int me = (rank - root + size) % size;
    // Before each round, the multiples of `step` hold the subtotals.
    for (int step = 1; step < size; step *= 2) {
        if (me % (2 * step) != 0) {
            MPI_Send(votes, n, MPI_INT, (me - step + root) % size, TAG_VOTES, comm);
            break;
        }
        if (me + step < size)
            receive_and_add(votes, n, (me + step + root) % size, comm);
    }
}

void butterfly_sum(int *votes, int n, MPI_Comm comm)
{
    int rank, size, core = 1;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    while (2 * core <= size)
        core *= 2;

    // The butterfly needs a power of two, so each surplus rank has a deputy within it.
    if (rank >= core) {
        MPI_Send(votes, n, MPI_INT, rank - core, TAG_VOTES, comm);
        MPI_Recv(votes, n, MPI_INT, rank - core, TAG_VOTES, comm, MPI_STATUS_IGNORE);
        return;
    }
    if (rank + core < size)
        receive_and_add(votes, n, rank + core, comm);
    for (int step = 1; step < core; step *= 2)
        swap_and_add(votes, n, rank ^ step, comm);
    if (rank + core < size)
        MPI_Send(votes, n, MPI_INT, rank + core, TAG_VOTES, comm);
}
