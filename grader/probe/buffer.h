// A call's buffer arguments, checked and resolved into pieces and bytes.
#pragma once

#include "probe/memory.h"

// As the call gave them. The arrays are for the v and w collectives.
typedef struct {
    const void *base;
    int count;
    MPI_Datatype type;
    bool varies; // takes `counts`
    bool placed; // takes displacements, in elements or, with `types`, in bytes
    bool typed;  // takes `types`
    const int *counts, *displacements;
    const MPI_Aint *wide_displacements;
    const MPI_Datatype *types;
} Buffer;

#define PLAIN(address, n, datatype) ((Buffer){.base = (address), .count = (n), .type = (datatype)})

typedef enum {
    READS,
    WRITES,
} Access;

// One direction of an operation. Its arrays are kept from use to use.
typedef struct {
    const void *base;
    Piece *pieces; // one for each peer, or just one
    size_t count, capacity;
    bool uniform; // the pieces have one count and type
    Region region;
    Span arrays[3]; // the counts, displacements and datatypes that the call was given
    size_t array_count;
} Side;

void side_clear(Side *side);

// Checks the arguments and fills in `slots` pieces. A slot whose peer is MPI_PROC_NULL covers no
// bytes; `peers` may be NULL. False if the arguments were refused.
bool side_resolve(Side *side, const Buffer *buffer, Access access, int slots, const int *peers);

// Holds the side against the real allocation, and stops the rank if it does not fit.
void side_check_memory(const Side *side, Access access);

// Holds the datatype against the C type that the wrapping mpi.h saw.
void side_check_c_type(const Side *side);
