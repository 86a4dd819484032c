#include "inspect/race.h"
#include "trace/live.h"

// An executable's reruns are cut so that together they take about this long.
enum {
    RERUN_SECONDS = 15
};

Inspector *inspector_new(const BuildRequest *request, int ranks, GError **error)
{
    g_autoptr(Inspector) inspector = g_new0(Inspector, 1);
    // What is hosted is an answer to a lab. An executable is the user's own, and uses their files.
    inspector->box = request->kind == PROGRAM_HOSTED ? box_new_confined(error) : box_new(error);
    if (!inspector->box ||
        !(inspector->job = job_new(inspector->box, request->kind, ranks, error)) ||
        !(inspector->program = program_build(inspector->box, request, error)))
        return NULL;
    if (inspector->program->path)
        inspector->coverage = coverage_assess(inspector->program, request);
    return g_steal_pointer(&inspector);
}

void inspector_free(Inspector *inspector)
{
    g_clear_pointer(&inspector->job, job_free);
    g_clear_pointer(&inspector->program, program_free);
    g_clear_pointer(&inspector->box, box_free);
    g_free(inspector->coverage.note);
    g_free(inspector);
}

Program *inspector_program(Inspector *inspector)
{
    return inspector->program;
}

gboolean inspector_is_bypassed(const Inspector *inspector)
{
    return (inspector->coverage.plan_flags & PLAN_BLIND) != 0;
}

// Runs again under `flag`, and prefers that run if it ends in an error of that class.
static Recording *settle(Inspector *inspector, const Inspection *again, Recording *first,
                         uint32_t flag, FindingClass class, GError **error)
{
    g_autoptr(Recording) owned = first;
    Inspection inspection = *again;
    inspection.order.plan_flags |= flag;
    Doubts doubts;
    g_autoptr(Recording) second = attempt_run(inspector, &inspection, &doubts, error);
    if (!second)
        return NULL;
    const Finding *found = findings_first_error(second->findings);
    if (!found || found->class != class || doubts.writer)
        return g_steal_pointer(&owned);
    if (flag == PLAN_UNBUFFERED)
        g_ptr_array_add(second->notes,
                        g_strdup("the first run finished; this is a second one, with "
                                 "MPI's buffering turned off"));
    return g_steal_pointer(&second);
}

Recording *inspector_run(Inspector *inspector, const Inspection *inspection, GError **error)
{
    const gint64 start = g_get_monotonic_time();
    Doubts doubts;
    Recording *recording = attempt_run(inspector, inspection, &doubts, error);
    if (!recording || recording->run->input_cut ||
        (inspection->order.live && (inspection->reruns == 0 || inspector->coverage.acts_outside)))
        return recording;

    g_autoptr(GBytes) input = g_bytes_ref(recording->run->input);
    Inspection again = *inspection;
    again.order.live = FALSE;
    again.order.input = input;
    if (inspection->order.live) {
        // Nobody sees a rerun, so it must not be able to wait for ever.
        const double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
        again.order.plan_flags |= PLAN_REHEARSAL;
        again.order.limits.wall_seconds = RERUN_SECONDS + 4 * seconds;
        again.reruns = (int)MIN(again.reruns, 1 + RERUN_SECONDS / seconds);
    }
    if (inspector->coverage.plan_flags & PLAN_OPEN)
        again.reruns = 0;

    if (doubts.writer)
        return settle(inspector, &again, recording, PLAN_WATCH_SENDS, CLASS_BUFFER_IN_USE, error);
    if (doubts.buffered &&
        !(recording = settle(inspector, &again, recording, PLAN_BUFFERED, CLASS_DEADLOCK, error)))
        return NULL;
    recording = race_explore(inspector, &again, recording, error);
    // After the races, so that a program with both faults is told of the same one every time.
    if (recording && doubts.unbuffered && !findings_first_error(recording->findings))
        recording =
            settle(inspector, &again, recording, PLAN_UNBUFFERED, CLASS_UNSAFE_BUFFERING, error);
    return recording;
}
