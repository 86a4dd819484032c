// Post the receive, and only then send something that the other side needs before its ready send.
// Cost: collect_tiles pays one more message a rank for the proof; the other two get it free.
#include "ready_send.h"

#include <stdlib.h>

enum {
    TAG_QUESTION,
    TAG_ROW,
    TAG_READY,
    TAG_TILE,
    TAG_TOKEN
};

void look_up(const int *table, int wanted, int *row, int n, int server, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank != server) {
        MPI_Request request;
        MPI_Irecv(row, n, MPI_INT, server, TAG_ROW, comm, &request);
        MPI_Send(&wanted, 1, MPI_INT, server, TAG_QUESTION, comm);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        return;
    }
    for (int served = 1; served < size; served++) {
        int number;
        MPI_Status status;
        MPI_Recv(&number, 1, MPI_INT, MPI_ANY_SOURCE, TAG_QUESTION, comm, &status);
        MPI_Rsend(table + (size_t)number * n, n, MPI_INT, status.MPI_SOURCE, TAG_ROW, comm);
    }
}

void collect_tiles(const int *tile, int *picture, int n, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank != 0) {
        MPI_Recv(NULL, 0, MPI_INT, 0, TAG_READY, comm, MPI_STATUS_IGNORE);
        MPI_Rsend(tile, n, MPI_INT, 0, TAG_TILE, comm);
        return;
    }
    MPI_Request *requests = malloc(size * sizeof(MPI_Request));
    for (int other = 1; other < size; other++) {
        MPI_Irecv(picture + (size_t)other * n, n, MPI_INT, other, TAG_TILE, comm, &requests[other]);
        MPI_Send(NULL, 0, MPI_INT, other, TAG_READY, comm);
    }
    for (int index = 0; index < n; index++)
        picture[index] = tile[index];
    for (int other = 1; other < size; other++)
        MPI_Wait(&requests[other], MPI_STATUS_IGNORE);
    free(requests);
}

// On the first lap nothing has proved yet that the receive is posted.
static void pass_on(int token, int lap, int right, MPI_Comm comm)
{
    if (lap == 0)
        MPI_Send(&token, 1, MPI_INT, right, TAG_TOKEN, comm);
    else
        MPI_Rsend(&token, 1, MPI_INT, right, TAG_TOKEN, comm);
}

// A rank posts its next receive before it lets the token go, and the token must pass every other
// rank before it is sent here again.
int relay(int spice, int laps, MPI_Comm comm)
{
    int rank, size, token = 0;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int left = (rank - 1 + size) % size, right = (rank + 1) % size;
    if (rank != 0)
        MPI_Recv(&token, 1, MPI_INT, left, TAG_TOKEN, comm, MPI_STATUS_IGNORE);

    for (int lap = 0; lap < laps; lap++) {
        const int stirred = stir(token, spice);
        if (rank != 0 && lap == laps - 1) {
            pass_on(stirred, lap, right, comm); // it will not come this way again
            break;
        }
        MPI_Request next;
        MPI_Irecv(&token, 1, MPI_INT, left, TAG_TOKEN, comm, &next);
        pass_on(stirred, lap, right, comm);
        MPI_Wait(&next, MPI_STATUS_IGNORE);
    }
    return token;
}
