#include "overlap.h"
#include "kernels.h"

#include <stdlib.h>
#include <string.h>

void save_snapshot(double *snapshot, int n, int pieces, Work *work, MPI_Comm comm)
{
    // TODO: rank 0 starts the send, and tests it between pieces of work. Rank 1 receives.
}

int collect_reports(int report, int *reports, int chores, Work *chore, MPI_Comm comm)
{
    int done = 0;
    // TODO: rank 0 starts the receives, and does chores until they are complete. The others send.
    return done;
}

void smooth(double *signal, double *result, int n, MPI_Comm comm)
{
    // TODO: start the halo exchange, compute what you can, wait, and compute the rest.
}

void add_forces(const double *bodies, double *forces, int n, MPI_Comm comm)
{
    // TODO: call add_pull with each rank's block, while the next block is on its way.
}
