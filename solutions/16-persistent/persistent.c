// Describe each transfer once, and only start it in the loop. A request is tied to an address, so
// two arrays that take turns need two sets of requests.
// Cost: the same messages as with MPI_Isend and MPI_Irecv, but their set-up is paid only once.
#include "persistent.h"
#include "heat.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAG_READING,
    TAG_UPWARD,
    TAG_DOWNWARD
};

enum {
    HALO_REQUESTS = 4
};

void log_readings(double *readings, int steps, Thermometer *thermometer, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    double value = 0;
    MPI_Request request;
    if (rank == 1) {
        MPI_Send_init(&value, 1, MPI_DOUBLE, 0, TAG_READING, comm, &request);
        for (int step = 0; step < steps; step++) {
            value = thermometer();
            MPI_Start(&request);
            MPI_Wait(&request, MPI_STATUS_IGNORE);
        }
        MPI_Request_free(&request);
    } else if (rank == 0) {
        MPI_Recv_init(&value, 1, MPI_DOUBLE, 1, TAG_READING, comm, &request);
        for (int step = 0; step < steps; step++) {
            MPI_Start(&request);
            MPI_Wait(&request, MPI_STATUS_IGNORE);
            readings[step] = value;
        }
        MPI_Request_free(&request);
    }
}

static void halo_init(MPI_Request halo[], double *strip, int rows, int width, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    const int below = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
    double *first = strip + width, *last = strip + rows * width;
    MPI_Recv_init(first - width, width, MPI_DOUBLE, above, TAG_DOWNWARD, comm, &halo[0]);
    MPI_Recv_init(last + width, width, MPI_DOUBLE, below, TAG_UPWARD, comm, &halo[1]);
    MPI_Send_init(first, width, MPI_DOUBLE, above, TAG_UPWARD, comm, &halo[2]);
    MPI_Send_init(last, width, MPI_DOUBLE, below, TAG_DOWNWARD, comm, &halo[3]);
}

static void halo_exchange(MPI_Request halo[])
{
    MPI_Startall(HALO_REQUESTS, halo);
    MPI_Waitall(HALO_REQUESTS, halo, MPI_STATUSES_IGNORE);
}

static void halo_free(MPI_Request halo[])
{
    for (int index = 0; index < HALO_REQUESTS; index++)
        MPI_Request_free(&halo[index]);
}

void heat_rod(double *rod, int n, int steps, MPI_Comm comm)
{
    double *next = malloc((n + 2) * sizeof *next);
    MPI_Request halo[HALO_REQUESTS];
    halo_init(halo, rod, n, 1, comm);
    for (int step = 0; step < steps; step++) {
        halo_exchange(halo);
        heat_rod_step(rod, next, n);
        memcpy(rod + 1, next + 1, n * sizeof *rod);
    }
    halo_free(halo);
    free(next);
}

void heat_plate(double *plates[2], int rows, int width, int steps, Advance *advance, MPI_Comm comm)
{
    MPI_Request halos[2][HALO_REQUESTS];
    halo_init(halos[0], plates[0], rows, width, comm);
    halo_init(halos[1], plates[1], rows, width, comm);
    for (int step = 0; step < steps; step++) {
        halo_exchange(halos[step % 2]);
        advance(step);
    }
    halo_free(halos[0]);
    halo_free(halos[1]);
}
