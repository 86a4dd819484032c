#include "inspect/race.h"
#include "trace/live.h"

// For an executable's reruns.
enum {
    RERUN_SECONDS = 15, // together they take about this long
    RERUN_FACTOR = 4,   // one may use this many times what the first run did, and a little more
    RERUN_CALLS = 100000,
    LONG_SECONDS = 2, // of a first run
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

// A rerun that settles a doubt.
typedef struct {
    uint32_t plan_flag;
    uint32_t classes; // a bit for each class of error that it can show
    const char *how;  // for a run that finished the first time
} Experiment;

static const Experiment find_writer = {PLAN_WATCH_SENDS, 1U << CLASS_BUFFER_IN_USE, NULL};
static const Experiment watch_wider = {PLAN_WIDE, 1U << CLASS_BUFFER_IN_USE, NULL};
static const Experiment buffer_all = {PLAN_BUFFERED, 1U << CLASS_DEADLOCK, NULL};
static const Experiment buffer_none = {PLAN_UNBUFFERED, 1U << CLASS_UNSAFE_BUFFERING,
                                       "with MPI's buffering turned off"};
static const Experiment fail_tests = {PLAN_LATE,
                                      1U << CLASS_BUFFER_IN_USE | 1U << CLASS_BUFFER_OVERLAP |
                                          1U << CLASS_REQUEST_LEAK | 1U << CLASS_REQUEST_MISUSE,
                                      "in which each request fails its first test, as it may"};

// Takes the first run, and returns it unless the experiment shows an error.
static Recording *settle(Inspector *inspector, const Inspection *again, Recording *first,
                         const Experiment *experiment, GError **error)
{
    g_autoptr(Recording) owned = first;
    Inspection inspection = *again;
    inspection.order.plan_flags |= experiment->plan_flag;
    Doubts doubts;
    g_autoptr(Recording) second = attempt_run(inspector, &inspection, &doubts, error);
    if (!second)
        return NULL;
    if (experiment->how && second->run->ending == ENDING_WALL_LIMIT)
        g_ptr_array_add(first->notes, g_strconcat("not checked: a second run, ", experiment->how,
                                                  ", did not finish in time", NULL));
    const Finding *found = findings_first_error(second->findings);
    if (!found || !(experiment->classes >> found->class & 1) ||
        (doubts.writer && experiment == &find_writer) ||
        (doubts.unfair && experiment == &fail_tests))
        return g_steal_pointer(&owned);
    if (experiment->how)
        g_ptr_array_add(second->notes, g_strconcat("the first run finished; this is a second one, ",
                                                   experiment->how, NULL));
    return g_steal_pointer(&second);
}

// Nobody sees a rerun, so it must not be able to go on for ever.
static void limit_rehearsal(Inspection *again, const Inspector *inspector, const Recording *first,
                            double seconds)
{
    Limits *limits = &again->order.limits;
    again->order.plan_flags |= PLAN_REHEARSAL;
    again->deadline = g_get_monotonic_time() + (gint64)((RERUN_SECONDS - seconds) * G_USEC_PER_SEC);
    limits->wall_seconds = RERUN_SECONDS + RERUN_FACTOR * seconds;
    limits->calls =
        MIN(limits->calls, RERUN_CALLS + RERUN_FACTOR * (uint64_t)first->model->call_count);
    // With no clock to time it out, a loop that polls much longer than before will not end.
    if (!inspector->coverage.reads_clock)
        limits->cpu_seconds = 1 + RERUN_FACTOR * seconds;
}

static bool is_clean(const Recording *recording)
{
    return recording && !findings_first_error(recording->findings);
}

Recording *inspector_run(Inspector *inspector, const Inspection *inspection, GError **error)
{
    const gint64 start = g_get_monotonic_time();
    const gboolean live = inspection->order.live;
    Doubts doubts;
    Recording *recording = attempt_run(inspector, inspection, &doubts, error);
    if (!recording || recording->run->input_cut ||
        (live && (inspection->reruns == 0 || inspector->coverage.acts_outside)))
        return recording;

    const double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    g_autoptr(GBytes) input = g_bytes_ref(recording->run->input);
    Inspection again = *inspection;
    again.order.live = FALSE;
    again.order.input = input;
    inspector->herald = live && seconds > LONG_SECONDS ? inspection->order.live_errors : 0;
    if (live)
        limit_rehearsal(&again, inspector, recording, seconds);
    // Races could only reword an error that is already known, which is not worth a long wait.
    if ((inspector->coverage.plan_flags & PLAN_OPEN) ||
        (live && seconds > LONG_SECONDS && !is_clean(recording)))
        again.reruns = 0;

    if (doubts.writer)
        return settle(inspector, &again, recording, &find_writer, error);
    if (doubts.buffered && !(recording = settle(inspector, &again, recording, &buffer_all, error)))
        return NULL;
    recording = race_explore(inspector, &again, recording, error);
    // After the races, so that a program with both faults is told of the same one every time.
    if (doubts.unbuffered && is_clean(recording))
        recording = settle(inspector, &again, recording, &buffer_none, error);
    if (doubts.tests && is_clean(recording))
        recording = settle(inspector, &again, recording, &fail_tests, error);
    // It leaves the sanitizer deaf at some lines, so not on a lab's ranks. There such a read gives
    // a wrong result anyway.
    if (doubts.exposed && live && seconds < RERUN_SECONDS && is_clean(recording))
        recording = settle(inspector, &again, recording, &watch_wider, error);
    return recording;
}
