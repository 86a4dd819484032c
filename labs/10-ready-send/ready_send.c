#include "ready_send.h"

#include <stdlib.h>

void look_up(const int *table, int wanted, int *row, int n, int server, MPI_Comm comm)
{
    // TODO: a client must be ready for the answer before it asks.
}

void collect_tiles(const int *tile, int *picture, int n, MPI_Comm comm)
{
    // TODO: rank 0 posts its receives, tells the others, and waits.
}

int relay(int spice, int laps, MPI_Comm comm)
{
    // TODO: let each lap prove that the receives of the next are posted.
    return 0;
}
