#include "task_farm.h"
#include "collatz.h"

#include <stdbool.h>

enum {
    TAG_TILE,
    TAG_JOB,
    TAG_RESULT,
    TAG_STOP
};

void show_tiles(const int *tile, int *picture, int n, Show *show, MPI_Comm comm)
{
    // TODO: rank 0 starts a receive for every other rank, and shows the tiles as they come.
}

// On a worker, answers jobs until it is dismissed, and returns true. On rank 0, returns false.
static bool serve_if_worker(MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    while (rank > 0) {
        int job;
        MPI_Status status;
        MPI_Recv(&job, 1, MPI_INT, 0, MPI_ANY_TAG, comm, &status);
        if (status.MPI_TAG == TAG_STOP)
            return true;
        const int result = collatz_steps(job);
        MPI_Send(&result, 1, MPI_INT, 0, TAG_RESULT, comm);
    }
    return false;
}

static void dismiss_workers(MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    for (int worker = 1; worker < size; worker++)
        MPI_Send(NULL, 0, MPI_INT, worker, TAG_STOP, comm);
}

void farm(const int *jobs, int *results, int n, MPI_Comm comm)
{
    if (serve_if_worker(comm))
        return;
    // TODO: give every worker a job, and another whenever MPI_Waitany brings its result.
    dismiss_workers(comm);
}

void farm_fairly(const int *jobs, int *results, int n, MPI_Comm comm)
{
    if (serve_if_worker(comm))
        return;
    // TODO: the same, with MPI_Waitsome.
    dismiss_workers(comm);
}

void farm_and_work(const int *jobs, int *results, int n, MPI_Comm comm)
{
    if (serve_if_worker(comm))
        return;
    // TODO: solve jobs here too, and look for results between them.
    dismiss_workers(comm);
}
