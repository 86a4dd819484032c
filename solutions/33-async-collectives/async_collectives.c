// Start a collective as soon as its input is ready, and wait only when its result is needed.
// Cost: that of the blocking call, but work can hide it. `deliver` is its letters and one barrier.
#include "async_collectives.h"
#include "persistent.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAG_LETTER
};

void sum_during(int *values, int n, void (*chore)(void), MPI_Comm comm)
{
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, values, n, MPI_INT, MPI_SUM, comm, &request);
    chore();
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void play_film(const int *film, int frames, int pixels, void (*show)(const int *frame), int root,
               MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    const size_t bytes = pixels * sizeof *film;
    int *showing = malloc(bytes), *coming = malloc(bytes);

    // Step f fetches frame f, and meanwhile shows the one before.
    for (int f = 0; f <= frames; f++) {
        MPI_Request request = MPI_REQUEST_NULL;
        if (f < frames) {
            if (rank == root)
                memcpy(coming, film + (size_t)f * pixels, bytes);
            MPI_Ibcast(coming, pixels, MPI_INT, root, comm, &request);
        }
        if (f > 0)
            show(showing);
        MPI_Wait(&request, MPI_STATUS_IGNORE);

        int *spare = showing;
        showing = coming;
        coming = spare;
    }
    free(showing);
    free(coming);
}

double settle(double budget, double supply, int steps, MPI_Comm comm)
{
    double price = 1, demand = 0, total = 0;
    MPI_Request request;
    MPI_Allreduce_init(&demand, &total, 1, MPI_DOUBLE, MPI_SUM, comm, MPI_INFO_NULL, &request);
    for (int step = 0; step < steps; step++) {
        demand = budget / price;
        MPI_Start(&request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        price *= (1 + total / supply) / 2;
    }
    MPI_Request_free(&request);
    return price;
}

static void receive_if_any(int *inbox, MPI_Comm comm)
{
    int found;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, TAG_LETTER, comm, &found, &status);
    if (found)
        MPI_Recv(&inbox[status.MPI_SOURCE], 1, MPI_INT, status.MPI_SOURCE, TAG_LETTER, comm,
                 MPI_STATUS_IGNORE);
}

void deliver(const int *letters, const int *addresses, int n, int *inbox, MPI_Comm comm)
{
    MPI_Request *sends = malloc(n * sizeof(MPI_Request)), barrier;
    for (int i = 0; i < n; i++)
        MPI_Issend(&letters[i], 1, MPI_INT, addresses[i], TAG_LETTER, comm, &sends[i]);

    for (int mine_arrived = 0; !mine_arrived;) {
        receive_if_any(inbox, comm);
        MPI_Testall(n, sends, &mine_arrived, MPI_STATUSES_IGNORE);
    }
    MPI_Ibarrier(comm, &barrier);
    for (int all_arrived = 0; !all_arrived;) {
        receive_if_any(inbox, comm);
        MPI_Test(&barrier, &all_arrived, MPI_STATUS_IGNORE);
    }
    free(sends);
}
