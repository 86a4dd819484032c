#include "launch/watch.h"

#include "launch/interrupt.h"
#include "launch/meter.h"
#include "launch/stall.h"

#include <errno.h>

// In microseconds.
enum {
    SHORTEST_TICK = 1000,
    LONGEST_TICK = 20 * 1000,
    START_WALL = 120 * 1000 * 1000,
    FAULT_CPU = 300 * 1000,
    FAULT_WALL = 1000 * 1000,
    HALT_CPU = 30 * 1000,
    HALT_WALL = 1000 * 1000,
};

typedef struct {
    Pulse pulse;
    Meter meter;
    Stall stall;
    gint64 start;
    gint64 fault_at;                     // when a rank was first seen stopped, or 0
    uint64_t fault_cpu[TRACE_MAX_RANKS]; // each rank's CPU time then
    uint64_t moved_cpu[TRACE_MAX_RANKS]; // and when any rank last moved
} Watch;

static void note_cpu(const Pulse *pulse, uint64_t *times)
{
    for (int rank = 0; rank < pulse->size; rank++)
        times[rank] = header_cpu(&pulse->ranks[rank].header);
}

// A rank that is in a call may only be waiting for a core, so it is quiet once it has had one.
static gboolean have_all_had_a_turn(const Watch *watch)
{
    for (int rank = 0; rank < watch->pulse.size; rank++) {
        const RankPulse *own = &watch->pulse.ranks[rank];
        if (own->activity != ACTIVITY_PARKED && own->header.state != LIVE_FINALIZING &&
            header_cpu(&own->header) == watch->moved_cpu[rank])
            return FALSE;
    }
    return TRUE;
}

// After a fault the others run on, so that the verdict does not depend on who got there first.
static gboolean has_fault_settled(Watch *watch)
{
    const Pulse *pulse = &watch->pulse;
    if (pulse->moved)
        note_cpu(pulse, watch->moved_cpu);
    if (!watch->fault_at || pulse->counts[ACTIVITY_STARTING] > 0) {
        watch->fault_at = pulse->now;
        note_cpu(pulse, watch->fault_cpu);
    }
    if (pulse_is_quiet(pulse) && have_all_had_a_turn(watch))
        return TRUE;
    for (int rank = 0; rank < pulse->size; rank++)
        if (pulse->ranks[rank].activity != ACTIVITY_BLOCKED &&
            header_cpu(&pulse->ranks[rank].header) - watch->fault_cpu[rank] > FAULT_CPU)
            return TRUE;
    return pulse->now - watch->fault_at > FAULT_WALL;
}

static gboolean has_ended(Watch *watch, Run *run)
{
    const Pulse *pulse = &watch->pulse;
    const gboolean over = meter_is_over(&watch->meter, pulse, run);
    if (pulse_find(pulse, LIVE_STOPPED) >= 0) {
        run->ending = ENDING_FAULT;
        run->culprit = -1;
        return over || has_fault_settled(watch);
    }
    if (over || pulse->counts[ACTIVITY_PARKED] == pulse->size)
        return TRUE;
    if (!stall_is_final(&watch->stall, pulse))
        return FALSE;
    run->ending = watch->stall.outlook == OUTLOOK_MOVING ? ENDING_SPIN_LIMIT : ENDING_STUCK;
    return TRUE;
}

static gboolean has_failed(Watch *watch, gboolean gone, GError **error)
{
    const Pulse *pulse = &watch->pulse;
    const int broken = pulse_find(pulse, LIVE_BROKEN);
    if (broken >= 0 && pulse->ranks[broken].header.error == LIVE_SEE_LOG) {
        crew_explain_failure(pulse->crew, error);
        return TRUE;
    }
    if (broken >= 0) {
        errno = pulse->ranks[broken].header.error;
        return !launch_cannot(error, "record rank %d", broken);
    }
    // mpirun kills the ranks that are still starting when one that has started dies.
    const int starting = pulse->counts[ACTIVITY_STARTING];
    if ((gone && starting == pulse->size) ||
        (starting > 0 && pulse->now - watch->start > START_WALL)) {
        crew_explain_failure(pulse->crew, error);
        return TRUE;
    }
    return interrupt_pending(error);
}

// A rank halts at its next CPU sample outside MPI. One that sleeps, or is nearly always in a call,
// may never do so.
static gboolean may_yet_halt(const RankPulse *rank, uint64_t cpu_when_asked)
{
    return rank->activity != ACTIVITY_PARKED && rank->header.state != LIVE_FINALIZING &&
           header_cpu(&rank->header) - cpu_when_asked < HALT_CPU;
}

// Asks the busy ranks to record their line, and gives them a moment to do it.
static void halt_busy_ranks(Pulse *pulse, int culprit)
{
    const gint64 asked_at = pulse->now;
    uint64_t cpu[TRACE_MAX_RANKS] = {0};
    gint64 patience[TRACE_MAX_RANKS] = {0};
    note_cpu(pulse, cpu);
    for (int rank = 0; rank < pulse->size; rank++)
        if (rank == culprit || pulse->ranks[rank].activity == ACTIVITY_OUTSIDE) {
            patience[rank] = rank == culprit ? HALT_WALL : HALT_WALL / 4;
            crew_halt(pulse->crew, rank);
        }
    for (int rank = 0; rank < pulse->size; rank++)
        while (pulse->now - asked_at < patience[rank] &&
               may_yet_halt(&pulse->ranks[rank], cpu[rank]) && !crew_is_gone(pulse->crew) &&
               !interrupt_pending(NULL)) {
            crew_sleep(pulse->crew, SHORTEST_TICK);
            pulse_look(pulse);
        }
}

static gint64 next_tick(const Watch *watch)
{
    const Pulse *pulse = &watch->pulse;
    return CLAMP((pulse->now - watch->start) / 16, SHORTEST_TICK, LONGEST_TICK);
}

static int first_unfinished(const Pulse *pulse)
{
    for (int rank = 0; rank < pulse->size; rank++)
        if (pulse->ranks[rank].activity != ACTIVITY_PARKED &&
            pulse->ranks[rank].activity != ACTIVITY_STARTING)
            return rank;
    return -1;
}

gboolean watch_run(Crew *crew, uint32_t serial, const Limits *limits, Relay *relay, Run *run,
                   GError **error)
{
    g_autofree Watch *watch = g_new0(Watch, 1);
    watch->pulse = (Pulse){.crew = crew, .serial = serial, .size = run->size};
    watch->meter.limits = *limits;
    watch->stall.longest_spin = (uint64_t)(limits->cpu_seconds * G_USEC_PER_SEC);
    watch->start = g_get_monotonic_time();
    for (;;) {
        crew_sleep(crew, next_tick(watch));
        const gboolean gone = crew_is_gone(crew);
        pulse_look(&watch->pulse);
        if (relay && relay_step(relay, &watch->pulse))
            watch->meter.wall = 0;
        if (has_failed(watch, gone, error))
            return FALSE;
        if (has_ended(watch, run) || (gone && run->ending == ENDING_FAULT))
            break;
        if (gone) {
            run->ending = ENDING_VANISHED;
            run->culprit = first_unfinished(&watch->pulse);
            break;
        }
    }
    if (run->ending == ENDING_CPU_LIMIT || run->ending == ENDING_CALL_LIMIT ||
        run->ending == ENDING_OUTPUT_LIMIT || run->ending == ENDING_MEMORY_LIMIT)
        halt_busy_ranks(&watch->pulse, run->culprit);
    return TRUE;
}
