// The standard: sender and receiver must name the same sequence of basic types, however their
// datatypes group or place them. MPI_PACKED agrees with anything.
#pragma once

#include "trace/format.h"

typedef struct {
    uint64_t element; // counted from 0
    Basic sent, received;
} SignatureClash;

// Whether the two differ within their first `bytes`. An unknown signature differs from none.
bool signatures_clash(const TypeRecord *sent, const TypeRecord *received, uint64_t bytes,
                      SignatureClash *clash);
