// A mode's rule holds for every start. In `couple`, each step's message also proves that the
// receive for the next step has been started.
// Cost: one message a step to each destination; the ready sends need one handshake in all.
#include "persistent_modes.h"
#include "models.h"

#include <stdlib.h>

enum {
    TAG_VERSION,
    TAG_LOAD,
    TAG_FIELD,
    TAG_READY
};

void roll_out(int *versions, int count, Confirm *confirm, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank > 0) {
        for (int index = 0; index < count; index++)
            MPI_Recv(&versions[index], 1, MPI_INT, 0, TAG_VERSION, comm, MPI_STATUS_IGNORE);
        return;
    }

    int version = 0;
    MPI_Request sends[size];
    for (int to = 1; to < size; to++)
        MPI_Ssend_init(&version, 1, MPI_INT, to, TAG_VERSION, comm, &sends[to - 1]);
    for (int index = 0; index < count; index++) {
        version = versions[index];
        MPI_Startall(size - 1, sends);
        MPI_Waitall(size - 1, sends, MPI_STATUSES_IGNORE);
        confirm(index);
    }
    for (int to = 1; to < size; to++)
        MPI_Request_free(&sends[to - 1]);
}

void conveyor(double *load, int n, int steps, MPI_Comm comm)
{
    if (steps == 0)
        return;
    int rank, size, load_bytes;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    MPI_Pack_size(n, MPI_DOUBLE, comm, &load_bytes);
    int bytes = steps * (load_bytes + MPI_BSEND_OVERHEAD);
    void *belt = malloc(bytes);
    MPI_Buffer_attach(belt, bytes);

    MPI_Request send, receive;
    MPI_Bsend_init(load, n, MPI_DOUBLE, (rank + 1) % size, TAG_LOAD, comm, &send);
    MPI_Recv_init(load, n, MPI_DOUBLE, (rank - 1 + size) % size, TAG_LOAD, comm, &receive);
    for (int step = 0; step < steps; step++) {
        MPI_Start(&send);
        MPI_Wait(&send, MPI_STATUS_IGNORE);
        MPI_Start(&receive);
        MPI_Wait(&receive, MPI_STATUS_IGNORE);
        treat_load(load, n, rank);
    }
    MPI_Request_free(&send);
    MPI_Request_free(&receive);

    MPI_Buffer_detach(&belt, &bytes);
    free(belt);
}

void couple(double *field, int n, int steps, int partner, MPI_Comm comm)
{
    if (steps == 0)
        return;
    double *theirs[2];
    MPI_Request send, receives[2];
    MPI_Rsend_init(field, n, MPI_DOUBLE, partner, TAG_FIELD, comm, &send);
    for (int turn = 0; turn < 2; turn++) {
        theirs[turn] = malloc(n * sizeof(double));
        MPI_Recv_init(theirs[turn], n, MPI_DOUBLE, partner, TAG_FIELD, comm, &receives[turn]);
    }

    MPI_Start(&receives[0]);
    MPI_Sendrecv(NULL, 0, MPI_DOUBLE, partner, TAG_READY, NULL, 0, MPI_DOUBLE, partner, TAG_READY,
                 comm, MPI_STATUS_IGNORE);
    for (int step = 0; step < steps; step++) {
        if (step + 1 < steps)
            MPI_Start(&receives[(step + 1) % 2]);
        MPI_Start(&send);
        MPI_Wait(&send, MPI_STATUS_IGNORE);
        MPI_Wait(&receives[step % 2], MPI_STATUS_IGNORE);
        mix_fields(field, theirs[step % 2], n);
    }

    MPI_Request_free(&send);
    for (int turn = 0; turn < 2; turn++) {
        MPI_Request_free(&receives[turn]);
        free(theirs[turn]);
    }
}
