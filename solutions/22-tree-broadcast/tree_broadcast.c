// Three broadcasts. With T(m) the time for one message of m ints, they cost:
//   flat       (p - 1) * T(n)
//   tree       ceil(log2 p) * T(n)
//   pipeline   (k + p - 2) * T(n / k), in k pieces
#include "tree_broadcast.h"

enum {
    TAG_DATA
};

void flat_broadcast(int *data, int n, int root, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank != root) {
        MPI_Recv(data, n, MPI_INT, root, TAG_DATA, comm, MPI_STATUS_IGNORE);
        return;
    }
    for (int other = 0; other < size; other++)
        if (other != root)
            MPI_Send(data, n, MPI_INT, other, TAG_DATA, comm);
}

void tree_broadcast(int *data, int n, int root, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int me = (rank - root + size) % size;
    // Before each round, the first `step` ranks from the root have the data.
    for (int step = 1; step < size; step *= 2) {
        if (me < step && me + step < size)
            MPI_Send(data, n, MPI_INT, (me + step + root) % size, TAG_DATA, comm);
        else if (step <= me && me < 2 * step)
            MPI_Recv(data, n, MPI_INT, (me - step + root) % size, TAG_DATA, comm,
                     MPI_STATUS_IGNORE);
    }
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

void pipeline_broadcast(int *data, int n, int piece, int root, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int left = rank == root ? MPI_PROC_NULL : (rank - 1 + size) % size;
    const int right = (rank + 1) % size == root ? MPI_PROC_NULL : (rank + 1) % size;

    int start = 0; // of the piece that has arrived and is still to be passed on
    MPI_Recv(data, smaller(piece, n), MPI_INT, left, TAG_DATA, comm, MPI_STATUS_IGNORE);
    for (int next = piece; next < n; next += piece) {
        const int count = smaller(piece, n - next);
        MPI_Sendrecv(data + start, piece, MPI_INT, right, TAG_DATA, data + next, count, MPI_INT,
                     left, TAG_DATA, comm, MPI_STATUS_IGNORE);
        start = next;
    }
    MPI_Send(data + start, n - start, MPI_INT, right, TAG_DATA, comm);
}
