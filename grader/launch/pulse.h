// What the ranks' headers show from one look to the next.
#pragma once

#include "launch/crew.h"
#include "trace/format.h"

typedef enum {
    ACTIVITY_STARTING,
    ACTIVITY_OUTSIDE, // computing or asleep, outside MPI
    ACTIVITY_POLLING, // has lately done nothing in MPI but poll in vain
    ACTIVITY_BLOCKED,
    ACTIVITY_PARKED, // ended, or stopped for good
    ACTIVITY_COUNT,
} Activity;

typedef struct {
    LiveHeader header, before; // at this look and the last
    Activity activity;
    gint64 polled; // when it was last seen polling in vain, or 0 if it has progressed since
} RankPulse;

// Times are g_get_monotonic_time's.
typedef struct {
    Crew *crew;
    uint32_t serial;
    int size;
    gint64 now;
    gboolean moved; // some rank recorded something, started or parked since the last look
    int counts[ACTIVITY_COUNT];
    RankPulse ranks[TRACE_MAX_RANKS];
} Pulse;

void pulse_look(Pulse *pulse);

// Whether any rank has moved since the last look, without taking a new one.
gboolean pulse_is_stale(const Pulse *pulse);

// The first rank in that state, or -1.
int pulse_find(const Pulse *pulse, LiveState state);

// Every rank has started, and none is doing anything but wait.
static inline gboolean pulse_is_quiet(const Pulse *pulse)
{
    return pulse->counts[ACTIVITY_STARTING] == 0 && pulse->counts[ACTIVITY_OUTSIDE] == 0;
}

// All the rank's CPU time, in microseconds.
static inline uint64_t header_cpu(const LiveHeader *header)
{
    return header->cpu_computing + header->cpu_in_call + header->cpu_polling;
}
