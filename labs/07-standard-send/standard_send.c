#include "standard_send.h"

#include <stdlib.h>

enum {
    TAG_PRICES,
    TAG_QUANTITIES
};

int invoice(const int *prices, const int *quantities, int n, MPI_Comm comm)
{
    int rank, total = 0;
    MPI_Comm_rank(comm, &rank);
    // TODO: a long invoice hangs.
    if (rank == 1) {
        MPI_Send(prices, n, MPI_INT, 0, TAG_PRICES, comm);
        MPI_Send(quantities, n, MPI_INT, 0, TAG_QUANTITIES, comm);
    } else if (rank == 0) {
        int *price = malloc(n * sizeof *price), *quantity = malloc(n * sizeof *quantity);
        MPI_Recv(quantity, n, MPI_INT, 1, TAG_QUANTITIES, comm, MPI_STATUS_IGNORE);
        MPI_Recv(price, n, MPI_INT, 1, TAG_PRICES, comm, MPI_STATUS_IGNORE);
        for (int item = 0; item < n; item++)
            total += price[item] * quantity[item];
        free(price);
        free(quantity);
    }
    return total;
}

void deal(const int *deck, int *hand, int n, int root, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    // TODO: large hands hang, even on one rank.
    if (rank == root)
        for (int player = 0; player < size; player++)
            MPI_Send(&deck[(size_t)player * n], n, MPI_INT, player, 0, comm);
    MPI_Recv(hand, n, MPI_INT, root, 0, comm, MPI_STATUS_IGNORE);
}

void farm_out(const int *jobs, int *answers, int n, int (*solve)(int job), MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int workers = size - 1;
    if (rank > 0) {
        for (int k = rank - 1; k < n; k += workers) {
            int job;
            MPI_Recv(&job, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
            const int answer = solve(job);
            MPI_Send(&answer, 1, MPI_INT, 0, 0, comm);
        }
        return;
    }
    // TODO: the messages are tiny, but nothing limits how many MPI must keep aside.
    for (int k = 0; k < n; k++)
        MPI_Send(&jobs[k], 1, MPI_INT, 1 + k % workers, 0, comm);
    for (int k = 0; k < n; k++)
        MPI_Recv(&answers[k], 1, MPI_INT, 1 + k % workers, 0, comm, MPI_STATUS_IGNORE);
}

void migrate(const int *leaving, int *arriving, int n, int to, int from, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (to == rank) {
        for (int index = 0; index < n; index++)
            arriving[index] = leaving[index];
        return;
    }
    // TODO: this is safe between neighbours, but the load balancer has other ideas.
    if (rank % 2 == 0) {
        MPI_Send(leaving, n, MPI_INT, to, 0, comm);
        MPI_Recv(arriving, n, MPI_INT, from, 0, comm, MPI_STATUS_IGNORE);
    } else {
        MPI_Recv(arriving, n, MPI_INT, from, 0, comm, MPI_STATUS_IGNORE);
        MPI_Send(leaving, n, MPI_INT, to, 0, comm);
    }
}
