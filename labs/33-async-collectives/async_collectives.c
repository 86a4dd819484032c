#include "async_collectives.h"
#include "persistent.h"

#include <stdlib.h>
#include <string.h>

void sum_during(int *values, int n, void (*chore)(void), MPI_Comm comm)
{
    // TODO: do the chore while the sum is under way.
    MPI_Allreduce(MPI_IN_PLACE, values, n, MPI_INT, MPI_SUM, comm);
    chore();
}

void play_film(const int *film, int frames, int pixels, void (*show)(const int *frame), int root,
               MPI_Comm comm)
{
    // TODO: show each frame while the next one arrives in a second buffer.
}

double settle(double budget, double supply, int steps, MPI_Comm comm)
{
    // TODO: set the reduction up once, and start it in each step.
    double price = 1, demand, total;
    for (int step = 0; step < steps; step++) {
        demand = budget / price;
        MPI_Allreduce(&demand, &total, 1, MPI_DOUBLE, MPI_SUM, comm);
        price *= (1 + total / supply) / 2;
    }
    return price;
}

void deliver(const int *letters, const int *addresses, int n, int *inbox, MPI_Comm comm)
{
    // TODO: send the letters, and receive until every rank's have arrived.
}
