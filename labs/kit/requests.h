// Rules for a REVIEW about requests: what a rank does between starting and completing them.
// None of them depends on when a message happened to arrive.
#pragma once

#include "kit/judge.h"

// The units of work after one event and before another of the same rank.
static inline long work_between(const Event *from, const Event *to)
{
    long units = 0;
    for (const Event *event = from; from && to && event < to; event++)
        units += event->work;
    return units;
}

// Every message that carries data was sent by that call, such as "MPI_Ssend_init".
static inline void require_data_sent_by(Case *c, const char *call)
{
    int count;
    const Message *messages = messages_of(c, &count);
    for (const Message *message = messages; message < messages + count; message++)
        if (message->sent && message->bytes > 0 && __builtin_strcmp(message->call, call) != 0)
            rule_broken(c, message->sent, "rank %d sends data with %s, but this task asks for %s",
                        message->from, message->call, call);
}

// No rank starts a transfer once it has completed one.
static inline void require_all_started_first(Case *c, int p)
{
    for (int rank = 0; rank < p; rank++) {
        int count;
        const Event *events = events_of(c, rank, &count), *wait = NULL;
        for (const Event *event = events; event < events + count; event++) {
            if (wait && event->started > 0) {
                rule_broken(c, wait, "rank %d waits before it has started the %s of line %d", rank,
                            event->name, event->line);
                with_help(c, "start every transfer first, so that all can travel at once");
                return;
            }
            if (!wait && event->completed > 0)
                wait = event;
        }
    }
}

// While a rank has a request pending, it tests between any two pieces of work.
static inline void require_tests_between_work(Case *c, int rank)
{
    int count;
    const Event *events = events_of(c, rank, &count);
    bool tested = true;
    for (const Event *event = events; event < events + count; event++) {
        if (event->work > 0 && event->pending > 0 && !tested) {
            rule_broken(c, event, "rank %d does two pieces of work with no test between them",
                        event->rank);
            with_help(c, "while a request is pending, test it after each piece of work");
            return;
        }
        tested = event->work == 0 && (tested || event_is(c, event, "tests"));
    }
}

// No rank makes more than `most` persistent requests, and each frees those that it makes.
static inline void require_requests_reused(Case *c, int p, int most)
{
    for (int rank = 0; rank < p; rank++) {
        const int made = count_calls(c, rank, "persistent");
        const int freed = count_calls(c, rank, "MPI_Request_free");
        const Event *first = find_call(c, rank, "persistent");
        if (made > most) {
            rule_broken(c, first,
                        "rank %d makes %d persistent requests; the task allows at most %d", rank,
                        made, most);
            with_help(c, "make the requests once, before the loop, and only start them inside it");
            return;
        }
        if (freed < made) {
            rule_broken(c, first, "rank %d frees %d of the %d persistent requests that it makes",
                        rank, freed, made);
            with_help(c, "a wait leaves a persistent request in being: after the loop, call "
                         "MPI_Request_free on each");
            return;
        }
    }
}
