#include "deadlock.h"

void swap_backups(const int *mine, int *backup, int n, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int partner = rank % 2 == 0 ? rank + 1 : rank - 1;
    if (partner == size)
        return;

    // TODO: this never returns.
    MPI_Recv(backup, n, MPI_INT, partner, 0, comm, MPI_STATUS_IGNORE);
    MPI_Send(mine, n, MPI_INT, partner, 0, comm);
}

void rotate(int *block, int n, int distance, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int to = (rank + distance) % size;
    const int from = (rank - distance % size + size) % size;

    // TODO: this worked on the author's small test.
    MPI_Send(block, n, MPI_INT, to, 0, comm);
    MPI_Recv(block, n, MPI_INT, from, 0, comm, MPI_STATUS_IGNORE);
}

double smooth(double temperature, double outside, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    double on_left = outside, on_right = outside;

    // TODO: the answer is right, but each rank that is added makes it slower.
    if (rank > 0)
        MPI_Sendrecv(&temperature, 1, MPI_DOUBLE, rank - 1, 0, &on_left, 1, MPI_DOUBLE, rank - 1, 0,
                     comm, MPI_STATUS_IGNORE);
    if (rank < size - 1)
        MPI_Sendrecv(&temperature, 1, MPI_DOUBLE, rank + 1, 0, &on_right, 1, MPI_DOUBLE, rank + 1,
                     0, comm, MPI_STATUS_IGNORE);
    return (on_left + temperature + on_right) / 3;
}

void settle_debts(const int *owes, int *is_owed, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    is_owed[rank] = owes[rank];

    // TODO: this works on two ranks. Does MPI_Sendrecv not rule out deadlock?
    for (int step = 1; step < size; step++) {
        const int other = (rank + step) % size;
        MPI_Sendrecv(&owes[other], 1, MPI_INT, other, 0, &is_owed[other], 1, MPI_INT, other, 0,
                     comm, MPI_STATUS_IGNORE);
    }
}
