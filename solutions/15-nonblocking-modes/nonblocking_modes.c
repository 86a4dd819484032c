// The mode decides what a send's completion means; the wait decides where we stop for it.
// Cost: a buffered send adds a copy, a synchronous one an acknowledgement, and a ready one nothing.
#include "nonblocking_modes.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAG_LETTER,
    TAG_FRAME,
    TAG_QUESTION,
    TAG_ROW
};

void swap_letters(int *draft, int *inbox, int n, Compose *compose, MPI_Comm comm)
{
    int rank, size, letter_bytes;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (size == 1)
        return;
    MPI_Pack_size(n, MPI_INT, comm, &letter_bytes);
    int bytes = (size - 1) * (letter_bytes + MPI_BSEND_OVERHEAD);
    void *outbox = malloc(bytes);
    MPI_Buffer_attach(outbox, bytes);

    for (int to = 0; to < size; to++) {
        if (to == rank)
            continue;
        MPI_Request request;
        compose(draft, to);
        MPI_Ibsend(draft, n, MPI_INT, to, TAG_LETTER, comm, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE); // for the copy, not for the receiver
    }
    for (int from = 0; from < size; from++)
        if (from != rank)
            MPI_Recv(inbox + from * n, n, MPI_INT, from, TAG_LETTER, comm, MPI_STATUS_IGNORE);

    MPI_Buffer_detach(&outbox, &bytes);
    free(outbox);
}

void stream_frames(int *slots, int *film, int frames, int n, int window, Render *render,
                   MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    for (int frame = 0; rank == 1 && frame < frames; frame++)
        MPI_Recv(film + frame * n, n, MPI_INT, 0, TAG_FRAME, comm, MPI_STATUS_IGNORE);
    if (rank != 0)
        return;

    MPI_Request receipts[window];
    for (int slot = 0; slot < window; slot++)
        receipts[slot] = MPI_REQUEST_NULL;
    for (int frame = 0; frame < frames; frame++) {
        const int slot = frame % window;
        MPI_Wait(&receipts[slot], MPI_STATUS_IGNORE);
        render(slots + slot * n, frame);
        MPI_Issend(slots + slot * n, n, MPI_INT, 1, TAG_FRAME, comm, &receipts[slot]);
    }
    MPI_Waitall(window, receipts, MPI_STATUSES_IGNORE);
}

void fetch_rows(const double *table, const int *wanted, double *fetched, int width, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    MPI_Request requests[3 * size];
    int count = 0;

    // Each question follows the receive for its answer, and so also says "I am ready".
    for (int step = 1; step < size; step++) {
        const int owner = (rank + step) % size;
        MPI_Irecv(fetched + owner * width, width, MPI_DOUBLE, owner, TAG_ROW, comm,
                  &requests[count++]);
        MPI_Isend(&wanted[owner], 1, MPI_INT, owner, TAG_QUESTION, comm, &requests[count++]);
    }
    for (int step = 1; step < size; step++) {
        const int asker = (rank - step + size) % size;
        int row;
        MPI_Recv(&row, 1, MPI_INT, asker, TAG_QUESTION, comm, MPI_STATUS_IGNORE);
        MPI_Irsend(table + row * width, width, MPI_DOUBLE, asker, TAG_ROW, comm,
                   &requests[count++]);
    }
    memcpy(fetched + rank * width, table + wanted[rank] * width, width * sizeof *fetched);
    MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
}
