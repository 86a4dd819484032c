#include "ring.h"

#include <stdlib.h>
#include <string.h>

/* Cells in one message. A piece stays in the cache, and needs no second copy of the array. */
enum {
    PIECE = 1 << 15
};

struct ring ring_create(MPI_Comm comm)
{
    struct ring ring = {.comm = comm,
                        .outgoing = lda_allocate(PIECE, sizeof(int)),
                        .incoming = lda_allocate(PIECE, sizeof(int))};
    MPI_Comm_rank(comm, &ring.rank);
    MPI_Comm_size(comm, &ring.ranks);
    return ring;
}

void ring_free(struct ring *ring)
{
    free(ring->outgoing);
    free(ring->incoming);
}

/* Returns the number of bytes used. */
static int narrow(const int *restrict cells, int count, void *restrict message)
{
    int bits = 0;
    for (int i = 0; i < count; i++)
        bits |= cells[i];
    if (bits <= UINT8_MAX) {
        for (int i = 0; i < count; i++)
            ((uint8_t *)message)[i] = cells[i];
        return count;
    }
    if (bits <= UINT16_MAX) {
        for (int i = 0; i < count; i++)
            ((uint16_t *)message)[i] = cells[i];
        return count * sizeof(uint16_t);
    }
    memcpy(message, cells, count * sizeof *cells);
    return count * sizeof *cells;
}

/* The message's length tells which width its sender chose. */
static void widen(const void *restrict message, size_t bytes, int *restrict cells, int count)
{
    if (bytes == count * sizeof(uint8_t))
        for (int i = 0; i < count; i++)
            cells[i] = ((const uint8_t *)message)[i];
    else if (bytes == count * sizeof(uint16_t))
        for (int i = 0; i < count; i++)
            cells[i] = ((const uint16_t *)message)[i];
    else
        memcpy(cells, message, bytes);
}

void ring_turn(const struct ring *ring, int *cells, size_t size)
{
    const int below = (ring->rank + ring->ranks - 1) % ring->ranks;
    const int above = (ring->rank + 1) % ring->ranks;
    for (size_t done = 0; done < size; done += PIECE) {
        const int count = size - done < PIECE ? (int)(size - done) : PIECE;
        int bytes = narrow(cells + done, count, ring->outgoing);
        MPI_Status status;
        MPI_Sendrecv(ring->outgoing, bytes, MPI_BYTE, below, 0, ring->incoming, count * sizeof(int),
                     MPI_BYTE, above, 0, ring->comm, &status);
        MPI_Get_count(&status, MPI_BYTE, &bytes);
        widen(ring->incoming, bytes, cells + done, count);
    }
}
