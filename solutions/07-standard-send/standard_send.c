// Every send here can wait for its receive and the program still ends, so none needs buffering.
// Cost: the same messages as before, in another order.
#include "standard_send.h"

#include <stdlib.h>

enum {
    TAG_PRICES,
    TAG_QUANTITIES
};

static void copy(int *target, const int *source, int n)
{
    for (int index = 0; index < n; index++)
        target[index] = source[index];
}

int invoice(const int *prices, const int *quantities, int n, MPI_Comm comm)
{
    int rank, total = 0;
    MPI_Comm_rank(comm, &rank);
    if (rank == 1) {
        MPI_Send(prices, n, MPI_INT, 0, TAG_PRICES, comm);
        MPI_Send(quantities, n, MPI_INT, 0, TAG_QUANTITIES, comm);
    } else if (rank == 0) {
        int *price = malloc(n * sizeof *price), *quantity = malloc(n * sizeof *quantity);
        MPI_Recv(price, n, MPI_INT, 1, TAG_PRICES, comm, MPI_STATUS_IGNORE);
        MPI_Recv(quantity, n, MPI_INT, 1, TAG_QUANTITIES, comm, MPI_STATUS_IGNORE);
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
    if (rank != root) {
        MPI_Recv(hand, n, MPI_INT, root, 0, comm, MPI_STATUS_IGNORE);
        return;
    }
    for (int player = 0; player < size; player++) {
        const int *cards = &deck[(size_t)player * n];
        if (player == root)
            copy(hand, cards, n);
        else
            MPI_Send(cards, n, MPI_INT, player, 0, comm);
    }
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
    // Rank 0 stays one job a worker ahead. Jobs k and k - ahead belong to the same worker.
    const int ahead = workers;
    for (int k = 0; k < n + ahead; k++) {
        const int done = k - ahead;
        if (done >= 0)
            MPI_Recv(&answers[done], 1, MPI_INT, 1 + done % workers, 0, comm, MPI_STATUS_IGNORE);
        if (k < n)
            MPI_Send(&jobs[k], 1, MPI_INT, 1 + k % workers, 0, comm);
    }
}

// Every circle of ranks steps up somewhere and down somewhere, so it has both orders in it.
void migrate(const int *leaving, int *arriving, int n, int to, int from, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (to == rank) {
        copy(arriving, leaving, n);
    } else if (rank < to) {
        MPI_Send(leaving, n, MPI_INT, to, 0, comm);
        MPI_Recv(arriving, n, MPI_INT, from, 0, comm, MPI_STATUS_IGNORE);
    } else {
        MPI_Recv(arriving, n, MPI_INT, from, 0, comm, MPI_STATUS_IGNORE);
        MPI_Send(leaving, n, MPI_INT, to, 0, comm);
    }
}
