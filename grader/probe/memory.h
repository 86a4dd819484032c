// The bytes that a buffer argument covers, and what the sanitizer knows about them.
#pragma once

#include "probe/type.h"

// `count` elements at `address`: a whole buffer, or one peer's block of it.
typedef struct {
    char *address;
    int count;
    int offset; // in elements, from the start of the buffer
    Type *type;
} Piece;

typedef struct {
    char *start, *end;
} Span;

// The bytes of some pieces, in the order in which MPI fills them.
typedef struct {
    Span *spans;
    size_t count, capacity;
    Span bounds;
    bool unknown;  // too many spans, or a datatype of unknown layout: there are then none
    bool unsorted; // some span starts before the end of the one before it
} Region;

void region_clear(Region *region);
void region_add(Region *region, const Piece *piece);
bool region_overlaps_itself(const Region *region);
bool region_overlaps(const Region *first, const Region *second);
bool region_touches(const Region *region, Span span);
uint64_t region_checksum(const Region *region);

// The first byte that the program may not touch, or NULL.
const char *region_forbidden(const Region *region);

// How many of the bytes from `start` on the program may touch.
size_t memory_room(const void *start, size_t bytes);

typedef enum {
    MEMORY_USABLE,
    MEMORY_GUARDED, // by the probe, for a pending request
    MEMORY_FREED,
    MEMORY_OUT_OF_SCOPE,
    MEMORY_OUTSIDE, // any allocation
} MemoryState;

MemoryState memory_state(const void *address);
bool memory_is_gone(const void *address); // freed, or out of scope

typedef struct {
    char name[96];       // "`total`", or "the block from malloc"
    char identifier[64]; // of a variable, as the sanitizer knows it
    const char *start;
    size_t size;   // 0 if unknown
    bool declared; // a variable, whose C type is therefore real
} Allocation;

void memory_reset(void); // forgets the labels

// The variable or heap block at, or nearest to, the address.
Allocation memory_describe(const void *address);
