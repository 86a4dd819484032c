// A swap is safe if its two sides take opposite orders. All else here is a shift: every rank sends
// one way and receives from the other, in one call.
// Cost: a shift takes one round, on any number of ranks.
#include "deadlock.h"

void swap_backups(const int *mine, int *backup, int n, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int partner = rank % 2 == 0 ? rank + 1 : rank - 1;
    if (partner == size)
        return;

    if (rank < partner) {
        MPI_Send(mine, n, MPI_INT, partner, 0, comm);
        MPI_Recv(backup, n, MPI_INT, partner, 0, comm, MPI_STATUS_IGNORE);
    } else {
        MPI_Recv(backup, n, MPI_INT, partner, 0, comm, MPI_STATUS_IGNORE);
        MPI_Send(mine, n, MPI_INT, partner, 0, comm);
    }
}

void rotate(int *block, int n, int distance, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int to = (rank + distance) % size;
    const int from = (rank - distance % size + size) % size;
    MPI_Sendrecv_replace(block, n, MPI_INT, to, 0, from, 0, comm, MPI_STATUS_IGNORE);
}

double smooth(double temperature, double outside, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int left = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    const int right = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;

    double on_left = outside, on_right = outside;
    MPI_Sendrecv(&temperature, 1, MPI_DOUBLE, right, 0, &on_left, 1, MPI_DOUBLE, left, 0, comm,
                 MPI_STATUS_IGNORE);
    MPI_Sendrecv(&temperature, 1, MPI_DOUBLE, left, 0, &on_right, 1, MPI_DOUBLE, right, 0, comm,
                 MPI_STATUS_IGNORE);
    return (on_left + temperature + on_right) / 3;
}

void settle_debts(const int *owes, int *is_owed, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    is_owed[rank] = owes[rank];
    for (int step = 1; step < size; step++) {
        const int to = (rank + step) % size;
        const int from = (rank - step + size) % size;
        MPI_Sendrecv(&owes[to], 1, MPI_INT, to, 0, &is_owed[from], 1, MPI_INT, from, 0, comm,
                     MPI_STATUS_IGNORE);
    }
}
