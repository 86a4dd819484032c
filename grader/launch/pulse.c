#include "launch/pulse.h"

enum {
    // On a busy machine, a polling rank may not get to run between two looks.
    POLLING_MICROSECONDS = 100 * 1000
};

static gboolean is_parked(const LiveHeader *header)
{
    return header->state >= LIVE_STOPPED;
}

static gboolean differs(const LiveHeader *one, const LiveHeader *other)
{
    return one->progress != other->progress || one->length != other->length ||
           is_parked(one) != is_parked(other) ||
           (one->state == LIVE_STARTING) != (other->state == LIVE_STARTING);
}

static Activity activity_of(const RankPulse *rank, gint64 now)
{
    if (rank->header.state == LIVE_STARTING)
        return ACTIVITY_STARTING;
    if (is_parked(&rank->header))
        return ACTIVITY_PARKED;
    if (rank->polled && now - rank->polled < POLLING_MICROSECONDS)
        return ACTIVITY_POLLING;
    return rank->header.state == LIVE_COMPUTING ? ACTIVITY_OUTSIDE : ACTIVITY_BLOCKED;
}

void pulse_look(Pulse *pulse)
{
    pulse->now = g_get_monotonic_time();
    pulse->moved = FALSE;
    memset(pulse->counts, 0, sizeof pulse->counts);
    for (int index = 0; index < pulse->size; index++) {
        RankPulse *rank = &pulse->ranks[index];
        rank->before = rank->header;
        rank->header = crew_header(pulse->crew, index, pulse->serial);
        pulse->moved |= differs(&rank->header, &rank->before);
        if (rank->header.progress != rank->before.progress)
            rank->polled = 0;
        else if (rank->header.polls != rank->before.polls)
            rank->polled = pulse->now;
        rank->activity = activity_of(rank, pulse->now);
        pulse->counts[rank->activity]++;
    }
}

gboolean pulse_is_stale(const Pulse *pulse)
{
    for (int rank = 0; rank < pulse->size; rank++) {
        const LiveHeader header = crew_header(pulse->crew, rank, pulse->serial);
        if (differs(&header, &pulse->ranks[rank].header))
            return TRUE;
    }
    return FALSE;
}

int pulse_find(const Pulse *pulse, LiveState state)
{
    for (int rank = 0; rank < pulse->size; rank++)
        if (pulse->ranks[rank].header.state == state)
            return rank;
    return -1;
}
