// Rules for a REVIEW on how much each rank calls and computes.
#pragma once

#include "kit/judge.h"

// Reports the first of `calls` (a list as in lab.ini) that takes a rank past `most` of them.
static inline void limit_calls(Case *c, int p, const char *calls, int most, const char *help)
{
    for (int rank = 0; rank < p; rank++) {
        const int made = count_calls(c, rank, calls);
        if (made <= most)
            continue;
        int count;
        const Event *event = events_of(c, rank, &count);
        for (int seen = 0; (seen += event_is(c, event, calls)) <= most;)
            event++;
        rule_broken(c, event, "rank %d makes %d calls to %s; the task allows at most %d", rank,
                    made, calls, most);
        with_help(c, "%s", help);
        return;
    }
}

// No rank returns with a buffer for buffered sends still attached.
static inline void require_detached(Case *c, int p)
{
    for (int rank = 0; rank < p; rank++)
        if (count_calls(c, rank, "MPI_Buffer_attach") > count_calls(c, rank, "MPI_Buffer_detach")) {
            rule_broken(c, find_call(c, rank, "MPI_Buffer_attach"),
                        "rank %d returns with its buffer still attached", rank);
            with_help(c, "a rank has one buffer at a time, so the next function could not attach "
                         "its own: call MPI_Buffer_detach, and then free the memory");
        }
}

// The units of lab_work on a rank, or on EVERY_RANK together.
static inline long work_of(Case *c, int rank)
{
    int count;
    const Event *events = events_of(c, rank, &count);
    long work = 0;
    for (int index = 0; index < count; index++)
        work += events[index].work;
    return work;
}
