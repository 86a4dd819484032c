/* Passes an array of counts round the ranks, in as few bytes a count as will hold them. */
#ifndef RING_H
#define RING_H

#include "lda.h"

struct ring {
    MPI_Comm comm;
    int rank, ranks;
    void *outgoing, *incoming;
};

struct ring ring_create(MPI_Comm comm);
void ring_free(struct ring *ring);

/* Collective. Replaces the cells, none of which is negative, with those of the next rank up. */
void ring_turn(const struct ring *ring, int *cells, size_t size);

#endif
