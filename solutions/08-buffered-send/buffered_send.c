// Attach room for every message that can be waiting at once; detach to learn that all have gone.
// Cost: one more copy of each message, and the memory to hold it.
#include "buffered_send.h"

#include <stdlib.h>

enum {
    TAG_NEWS,
    TAG_LEFTWARD,
    TAG_RIGHTWARD,
    TAG_FRAME
};

static int room_for(int count, MPI_Datatype type, MPI_Comm comm)
{
    int bytes;
    MPI_Pack_size(count, type, comm, &bytes);
    return bytes + MPI_BSEND_OVERHEAD;
}

static void attach(int bytes)
{
    MPI_Buffer_attach(malloc(bytes), bytes);
}

// Waits until every buffered message has gone.
static void detach(void)
{
    void *space;
    int bytes;
    MPI_Buffer_detach(&space, &bytes);
    free(space);
}

void post_bulletin(double *news, int n, int root, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank != root) {
        MPI_Recv(news, n, MPI_DOUBLE, root, TAG_NEWS, comm, MPI_STATUS_IGNORE);
    } else if (size > 1) {
        attach((size - 1) * room_for(n, MPI_DOUBLE, comm));
        for (int reader = 0; reader < size; reader++)
            if (reader != root)
                MPI_Bsend(news, n, MPI_DOUBLE, reader, TAG_NEWS, comm);
        detach();
    }
}

static int receive_particles(double *particles, int room, int source, int tag, MPI_Comm comm)
{
    MPI_Status status;
    int count;
    MPI_Recv(particles, room, MPI_DOUBLE, source, tag, comm, &status);
    MPI_Get_count(&status, MPI_DOUBLE, &count);
    return count;
}

int trade_particles(const double *to_left, int n_left, const double *to_right, int n_right,
                    double *arrivals, int room, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int left = (rank - 1 + size) % size, right = (rank + 1) % size;

    attach(room_for(n_left, MPI_DOUBLE, comm) + room_for(n_right, MPI_DOUBLE, comm));
    MPI_Bsend(to_left, n_left, MPI_DOUBLE, left, TAG_LEFTWARD, comm);
    MPI_Bsend(to_right, n_right, MPI_DOUBLE, right, TAG_RIGHTWARD, comm);
    int count = receive_particles(arrivals, room, left, TAG_RIGHTWARD, comm);
    count += receive_particles(arrivals + count, room - count, right, TAG_LEFTWARD, comm);
    detach();
    return count;
}

void stream_frames(Camera *shoot, int *film, int frames, int n, int window, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank == 0) {
        int *frame = malloc(n * sizeof *frame);
        for (int first = 0; first < frames; first += window) {
            attach(window * room_for(n, MPI_INT, comm));
            for (int k = first; k < first + window && k < frames; k++) {
                shoot(k, frame);
                MPI_Bsend(frame, n, MPI_INT, 1, TAG_FRAME, comm);
            }
            detach();
        }
        free(frame);
    } else if (rank == 1) {
        for (int k = 0; k < frames; k++)
            MPI_Recv(film + (size_t)k * n, n, MPI_INT, 0, TAG_FRAME, comm, MPI_STATUS_IGNORE);
    }
}
