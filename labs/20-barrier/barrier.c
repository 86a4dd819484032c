#include "barrier.h"

#include <stddef.h>

double time_job(void (*job)(void), MPI_Comm comm)
{
    // TODO: time the job, from when all ranks are ready until all have finished.
    job();
    return 0;
}

void save_in_batches(void (*save)(void), int width, MPI_Comm comm)
{
    // TODO: let only `width` ranks save at a time.
    save();
}

void flat_barrier(MPI_Comm comm)
{
    // TODO: report to rank 0, and wait for its answer.
}

void fast_barrier(MPI_Comm comm)
{
    // TODO: in each round, double the number of ranks that are known to have arrived.
}
