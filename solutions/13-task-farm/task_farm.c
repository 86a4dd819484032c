// The manager keeps one receive pending for each busy worker, and answers a result with a new job.
// Cost: two messages a job, all through rank 0. No worker ends more than one job after another.
#include "task_farm.h"
#include "collatz.h"

#include <stdbool.h>
#include <stdlib.h>

enum {
    TAG_TILE,
    TAG_JOB,
    TAG_RESULT,
    TAG_STOP
};

void show_tiles(const int *tile, int *picture, int n, Show *show, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank > 0) {
        MPI_Send(tile, n, MPI_INT, 0, TAG_TILE, comm);
        return;
    }

    MPI_Request requests[size];
    requests[0] = MPI_REQUEST_NULL;
    for (int from = 1; from < size; from++)
        MPI_Irecv(picture + (from - 1) * n, n, MPI_INT, from, TAG_TILE, comm, &requests[from]);
    for (int shown = 0; shown < size - 1; shown++) {
        int from;
        MPI_Waitany(size, requests, &from, MPI_STATUS_IGNORE);
        show(from);
    }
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

typedef struct {
    const int *jobs;
    int *results;
    int n, next; // `next` is the first job that nobody has taken
    MPI_Comm comm;
    int size;
    MPI_Request *requests; // by rank; null for one that has no job
    int *finished;         // room for the indices from MPI_Waitsome or MPI_Testsome
} Manager;

// The result goes straight to its place, so nobody need remember which worker has which job.
static void deal(Manager *manager, int worker)
{
    if (manager->next == manager->n)
        return;
    const int job = manager->next++;
    MPI_Irecv(&manager->results[job], 1, MPI_INT, worker, TAG_RESULT, manager->comm,
              &manager->requests[worker]);
    MPI_Send(&manager->jobs[job], 1, MPI_INT, worker, TAG_JOB, manager->comm);
}

static Manager open_farm(const int *jobs, int *results, int n, MPI_Comm comm)
{
    Manager manager = {.jobs = jobs, .results = results, .n = n, .comm = comm};
    MPI_Comm_size(comm, &manager.size);
    manager.requests = malloc(manager.size * sizeof(MPI_Request));
    manager.finished = malloc(manager.size * sizeof(int));
    for (int rank = 0; rank < manager.size; rank++)
        manager.requests[rank] = MPI_REQUEST_NULL;
    for (int worker = 1; worker < manager.size; worker++)
        deal(&manager, worker);
    return manager;
}

static void close_farm(Manager *manager)
{
    dismiss_workers(manager->comm);
    free(manager->requests);
    free(manager->finished);
}

void farm(const int *jobs, int *results, int n, MPI_Comm comm)
{
    if (serve_if_worker(comm))
        return;
    Manager manager = open_farm(jobs, results, n, comm);
    for (;;) {
        int worker;
        MPI_Waitany(manager.size, manager.requests, &worker, MPI_STATUS_IGNORE);
        if (worker == MPI_UNDEFINED)
            break;
        deal(&manager, worker);
    }
    close_farm(&manager);
}

void farm_fairly(const int *jobs, int *results, int n, MPI_Comm comm)
{
    if (serve_if_worker(comm))
        return;
    Manager manager = open_farm(jobs, results, n, comm);
    for (;;) {
        int count;
        MPI_Waitsome(manager.size, manager.requests, &count, manager.finished, MPI_STATUSES_IGNORE);
        if (count == MPI_UNDEFINED)
            break;
        for (int index = 0; index < count; index++)
            deal(&manager, manager.finished[index]);
    }
    close_farm(&manager);
}

void farm_and_work(const int *jobs, int *results, int n, MPI_Comm comm)
{
    if (serve_if_worker(comm))
        return;
    Manager manager = open_farm(jobs, results, n, comm);
    while (manager.next < n) {
        const int job = manager.next++;
        results[job] = collatz_steps(jobs[job]);
        int count;
        MPI_Testsome(manager.size, manager.requests, &count, manager.finished, MPI_STATUSES_IGNORE);
        for (int index = 0; count != MPI_UNDEFINED && index < count; index++)
            deal(&manager, manager.finished[index]);
    }
    MPI_Waitall(manager.size, manager.requests, MPI_STATUSES_IGNORE);
    close_farm(&manager);
}
