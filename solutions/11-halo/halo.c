// Start every transfer, then wait for them all: no rank needs an order of its own.
// Cost: an exchange is two messages of one row from each rank, however many ranks there are.
#include "halo.h"
#include "life.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAG_BLOCK,
    TAG_UPWARD,
    TAG_DOWNWARD
};

void rotate(double *block, int n, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int left = (rank - 1 + size) % size, right = (rank + 1) % size;

    double *incoming = malloc(n * sizeof *incoming);
    MPI_Request receive, send;
    MPI_Irecv(incoming, n, MPI_DOUBLE, left, TAG_BLOCK, comm, &receive);
    MPI_Isend(block, n, MPI_DOUBLE, right, TAG_BLOCK, comm, &send);
    MPI_Wait(&receive, MPI_STATUS_IGNORE);
    MPI_Wait(&send, MPI_STATUS_IGNORE);
    memcpy(block, incoming, n * sizeof *block);
    free(incoming);
}

void exchange_halo(double *strip, int rows, int width, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    const int below = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
    double *first = strip + width, *last = strip + rows * width;

    MPI_Request requests[4];
    MPI_Irecv(first - width, width, MPI_DOUBLE, above, TAG_DOWNWARD, comm, &requests[0]);
    MPI_Irecv(last + width, width, MPI_DOUBLE, below, TAG_UPWARD, comm, &requests[1]);
    MPI_Isend(first, width, MPI_DOUBLE, above, TAG_UPWARD, comm, &requests[2]);
    MPI_Isend(last, width, MPI_DOUBLE, below, TAG_DOWNWARD, comm, &requests[3]);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

// On one or two ranks, above and below are the same, and only the tags tell the rows apart.
static void wrap_halo(unsigned char *strip, int rows, int width, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int above = (rank - 1 + size) % size, below = (rank + 1) % size;
    unsigned char *first = strip + width, *last = strip + rows * width;

    MPI_Request requests[4];
    MPI_Irecv(first - width, width, MPI_UNSIGNED_CHAR, above, TAG_DOWNWARD, comm, &requests[0]);
    MPI_Irecv(last + width, width, MPI_UNSIGNED_CHAR, below, TAG_UPWARD, comm, &requests[1]);
    MPI_Isend(first, width, MPI_UNSIGNED_CHAR, above, TAG_UPWARD, comm, &requests[2]);
    MPI_Isend(last, width, MPI_UNSIGNED_CHAR, below, TAG_DOWNWARD, comm, &requests[3]);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

void play_life(unsigned char *strip, int rows, int width, int generations, MPI_Comm comm)
{
    unsigned char *next = malloc((rows + 2) * width);
    for (int generation = 0; generation < generations; generation++) {
        wrap_halo(strip, rows, width, comm);
        life_step(strip, next, rows, width);
        memcpy(strip + width, next + width, rows * width);
    }
    free(next);
}
