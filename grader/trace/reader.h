// Walks one rank's records. The program under test could have written anything there, so a
// record is handed out only once its size, enums and strings are known to be in range.
#pragma once

#include "trace/format.h"

#include <stddef.h>

// `bytes` is 8-byte aligned, and belongs to whoever made the trace.
typedef struct {
    const unsigned char *bytes;
    size_t length;
} RankTrace;

typedef struct {
    int size;
    RankTrace ranks[TRACE_MAX_RANKS];
} Trace;

typedef struct {
    RankTrace rest;
    bool corrupt;
} TraceReader;

// NULL at the end, or with `corrupt` set.
const RecordHead *trace_next(TraceReader *reader);
