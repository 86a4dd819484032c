#include "inspect/attempt.h"

#include "inspect/ending.h"
#include "inspect/layouts.h"
#include "inspect/notes.h"
#include "trace/live.h"

#include <stdio.h>

// These leave no message, request or damaged memory behind them.
static bool is_contained(const Finding *finding)
{
    return finding->severity == SEVERITY_WARNING || finding->class == CLASS_UNSAFE_BUFFERING ||
           finding->class == CLASS_READY_SEND || finding->class == CLASS_TYPE_MISMATCH ||
           finding->class == CLASS_BSEND_BUFFER;
}

static Run *run_patiently(Inspector *inspector, const Order *order, GError **error)
{
    Run *run = job_run(inspector->job, inspector->program, order, error);
    if (!run || run->ending != ENDING_WALL_LIMIT || order->live ||
        (order->plan_flags & PLAN_REHEARSAL))
        return run;
    run_free(run);
    return job_run(inspector->job, inspector->program, order, error);
}

// The trace lies in the program's own memory, so a stray write can ruin it.
static Recording *record_ruin(const Inspection *inspection, Sources *sources)
{
    Run *empty = run_new(inspection->order.ranks);
    empty->ending = ENDING_VANISHED;
    Recording *recording = recording_new(inspection->title, empty, sources, NULL);
    Finding *finding =
        finding_new(CLASS_CRASH, "the program overwrote the record of its own calls");
    finding_set_help(finding, "look for a write through a pointer that was never set");
    g_ptr_array_add(recording->findings, finding);
    return recording;
}

// A trace that ran into the limit on calls is huge, and the limit is all there is to say of it.
static Doubts examine(const Inspector *inspector, Recording *recording)
{
    const Ending ending = recording->run->ending;
    const Evidence evidence = {
        .model = recording->model,
        .sources = recording->sources,
        .hung = ending == ENDING_STUCK || ending == ENDING_POLL_LIMIT,
        .polls = ending == ENDING_POLL_LIMIT ? POLLS_BLOCK : POLLS_GO_ON,
        .partial = inspector->coverage.plan_flags & PLAN_OPEN,
    };
    return ending == ENDING_CALL_LIMIT ? (Doubts){0} : diagnose(&evidence, recording->findings);
}

Recording *attempt_run(Inspector *inspector, const Inspection *inspection, Doubts *doubts,
                       GError **error)
{
    Order order = inspection->order;
    order.plan_flags |= inspector->coverage.plan_flags;
    if (inspector->herald && !order.live)
        dprintf(inspector->herald, "mpilab: running it again, unseen, to try what else MPI could "
                                   "do; --reruns 0 skips this\n");
    inspector->herald = 0;
    Run *run = run_patiently(inspector, &order, error);
    if (!run)
        return NULL;
    Recording *recording = recording_new(inspection->title, run, inspector->program->sources, NULL);
    if (!recording)
        recording = record_ruin(inspection, inspector->program->sources);
    program_locate(inspector->program, recording->model);
    const Doubts found = examine(inspector, recording);
    if (doubts)
        *doubts = found;
    if (!findings_first_error(recording->findings))
        layouts_check(recording, inspector->program);
    ending_explain(recording, &order.limits);
    notes_add(recording);
    const Ending ending = recording->run->ending;
    if (order.live &&
        (ending == ENDING_CPU_LIMIT || ending == ENDING_POLL_LIMIT || ending == ENDING_SPIN_LIMIT))
        g_ptr_array_add(
            recording->notes,
            g_strdup(
                "if the program does need longer, give --cpu-limit SECONDS, or 0 for no limit"));
    if (inspector->coverage.note)
        g_ptr_array_add(recording->notes, g_strdup(inspector->coverage.note));

    for (guint index = 0; index < recording->findings->len; index++)
        if (!is_contained(recording->findings->pdata[index]))
            job_reset(inspector->job);
    if (inspection->review && !findings_first_error(recording->findings))
        inspection->review(recording, inspection->data);
    return recording;
}
