#include "launch/meter.h"

#include <unistd.h>

enum {
    WEIGHING_MICROSECONDS = 20 * 1000,
    LONGEST_GAP_MICROSECONDS = 1000 * 1000, // after a longer one, mpilab had been suspended
    LONGEST_NAP_MICROSECONDS = 2500 * 1000, // between the polls of a loop
    HELD_MICROSECONDS = 100 * 1000,         // of vain polling, after which a plan is given up
};

typedef struct {
    uint64_t total, most;
    int rank; // the first with the most
} Tally;

static void tally_add(Tally *tally, int rank, uint64_t amount)
{
    tally->total += amount;
    if (amount > tally->most) {
        tally->most = amount;
        tally->rank = rank;
    }
}

static gboolean end(Run *run, Ending ending, int culprit)
{
    run->ending = ending;
    run->culprit = culprit;
    return TRUE;
}

static gboolean passes(uint64_t amount, uint64_t limit)
{
    return limit > 0 && amount > limit;
}

static void count_vain_polling(Meter *meter, const Pulse *pulse)
{
    gboolean progressed = FALSE;
    for (int rank = 0; rank < pulse->size; rank++)
        progressed |= pulse->ranks[rank].header.progress != pulse->ranks[rank].before.progress;
    for (int rank = 0; rank < pulse->size; rank++) {
        const RankPulse *own = &pulse->ranks[rank];
        if (progressed)
            meter->vain[rank] = 0;
        else if (pulse_is_quiet(pulse))
            meter->vain[rank] += own->header.cpu_polling - own->before.cpu_polling;
    }
}

static gboolean polls_now_and_then(const Pulse *pulse, const RankPulse *rank)
{
    return rank->polled && pulse->now - rank->polled < LONGEST_NAP_MICROSECONDS;
}

// A loop that sleeps between its polls uses no CPU time, and would never be stopped where there is
// no wall clock. Sleep counts only while nothing computes, so that load plays no part.
static void count_naps(Meter *meter, const Pulse *pulse, gint64 span)
{
    for (const RankPulse *rank = pulse->ranks; rank < pulse->ranks + pulse->size; rank++)
        if (rank->activity <= ACTIVITY_OUTSIDE && !polls_now_and_then(pulse, rank))
            return;
    for (int rank = 0; rank < pulse->size; rank++)
        if (polls_now_and_then(pulse, &pulse->ranks[rank]) && !crew_is_asleep(pulse->crew, rank))
            return;
    for (int rank = 0; rank < pulse->size; rank++)
        if (polls_now_and_then(pulse, &pulse->ranks[rank]))
            meter->vain[rank] += (uint64_t)span;
}

static gboolean is_over_in_headers(Meter *meter, const Pulse *pulse, Run *run)
{
    count_vain_polling(meter, pulse);
    Tally computing = {0}, polling = {0}, calls = {0};
    for (int rank = 0; rank < pulse->size; rank++) {
        tally_add(&computing, rank, pulse->ranks[rank].header.cpu_computing);
        tally_add(&polling, rank, meter->vain[rank]);
        if (pulse->ranks[rank].header.held != pulse->ranks[rank].before.held &&
            meter->vain[rank] > HELD_MICROSECONDS)
            return end(run, ENDING_POLL_LIMIT, rank);
        tally_add(&calls, rank, pulse->ranks[rank].header.calls);
    }
    const uint64_t cpu_limit = (uint64_t)(meter->limits.cpu_seconds * G_USEC_PER_SEC);
    if (passes(calls.total, meter->limits.calls) || pulse_find(pulse, LIVE_FULL) >= 0)
        return end(run, ENDING_CALL_LIMIT, calls.rank);
    if (passes(computing.most, cpu_limit))
        return end(run, ENDING_CPU_LIMIT, computing.rank);
    return passes(polling.most, cpu_limit) && end(run, ENDING_POLL_LIMIT, polling.rank);
}

static gboolean is_over_in_output(const Meter *meter, const Pulse *pulse, Run *run)
{
    Tally output = {0};
    for (int rank = 0; rank < pulse->size; rank++)
        if (pulse->ranks[rank].activity != ACTIVITY_STARTING)
            tally_add(&output, rank,
                      crew_file_size(pulse->crew, "out", rank) +
                          crew_file_size(pulse->crew, "err", rank));
    return passes(output.total, meter->limits.output_bytes) &&
           end(run, ENDING_OUTPUT_LIMIT, output.rank);
}

// mpirun lets a moment pass before it kills the others, so the first rank found dead died first.
static gboolean is_over_in_memory(const Meter *meter, const Pulse *pulse, Run *run)
{
    Tally memory = {0};
    for (int rank = 0; rank < pulse->size; rank++) {
        const Activity activity = pulse->ranks[rank].activity;
        if (activity == ACTIVITY_STARTING || activity == ACTIVITY_PARKED)
            continue;
        const uint64_t bytes = crew_memory(pulse->crew, rank);
        if (bytes == 0)
            return end(run, ENDING_VANISHED, rank);
        tally_add(&memory, rank, bytes);
    }

    const uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const gboolean greedy =
        meter->limits.memory_bytes
            ? passes(memory.most, meter->limits.memory_bytes)
            : passes(memory.most, LIMIT_DEFAULT_MEMORY) && passes(memory.total, machine / 2);
    return (greedy || passes(memory.total, machine)) && end(run, ENDING_MEMORY_LIMIT, memory.rank);
}

static gboolean is_over_in_time(const Meter *meter, const Pulse *pulse, Run *run)
{
    if (!passes(meter->wall, (uint64_t)(meter->limits.wall_seconds * G_USEC_PER_SEC)))
        return FALSE;
    return end(run, ENDING_WALL_LIMIT, pulse_find(pulse, LIVE_COMPUTING));
}

gboolean meter_is_over(Meter *meter, const Pulse *pulse, Run *run)
{
    if (!meter->weighed_at)
        meter->weighed_at = pulse->now;
    if (is_over_in_headers(meter, pulse, run))
        return TRUE;
    // A run that ends between two looks must get the verdict of one that was caught in the act.
    if (pulse->counts[ACTIVITY_PARKED] == pulse->size)
        return is_over_in_output(meter, pulse, run);
    if (pulse->now - meter->weighed_at < WEIGHING_MICROSECONDS)
        return FALSE;
    const gint64 span = MIN(pulse->now - meter->weighed_at, LONGEST_GAP_MICROSECONDS);
    if (meter->limits.wall_seconds == 0)
        count_naps(meter, pulse, span);
    // A rank that has wiped its header seems to be starting still.
    if (pulse->counts[ACTIVITY_STARTING] == 0 || crew_has_orders(pulse->crew, pulse->size))
        meter->wall += span;
    meter->weighed_at = pulse->now;
    return is_over_in_output(meter, pulse, run) || is_over_in_memory(meter, pulse, run) ||
           (crew_is_excessive(pulse->crew) && end(run, ENDING_CELL_LIMIT, -1)) ||
           is_over_in_time(meter, pulse, run);
}
