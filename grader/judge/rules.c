// A task's rules on calls and costs, read from the trace.
#include "diagnose/text.h"
#include "judge/trial.h"

// " MPI_Send|MPI_Ssend" as "MPI_Send or MPI_Ssend".
static char *spelled_out(const char *calls)
{
    g_auto(GStrv) choices = g_strsplit(calls, "|", -1);
    return g_strjoinv(" or ", choices);
}

void rules_check_calls(Trial *trial)
{
    const Model *model = trial->recording->model;
    const Task *task = trial->task;
    for (Index index = 0; index < model->call_count; index++) {
        const Call *call = &model->calls[index];
        if (!task->forbidden.has[call_id(call)] || !event_place(trial, index))
            continue;
        Finding *finding =
            finding_new(CLASS_RULE_BROKEN, "rank %d calls %s, which this task does not allow",
                        call->rank, call_name(call_id(call)));
        recording_cite(trial->recording, finding, index);
        if (task->only_call)
            finding_add_detail(finding, "allowed", "%s", task->only_call);
        trial_report(trial, finding, call->rank, task->rule_help);
        return;
    }
}

// A right answer may have no need of a call on one rank, or with nothing to send, so this is asked
// only of the largest case.
static void check_required(Trial *trial)
{
    const Task *task = trial->task;
    if (trial->lab_case != task->cases->pdata[task->cases->len - 1])
        return;
    for (char **calls = task->must_call; *calls; calls++) {
        if (find_call(&trial->kit, EVERY_RANK, *calls))
            continue;
        g_autofree char *names = spelled_out(*calls);
        trial_report(
            trial, finding_new(CLASS_RULE_BROKEN, "this task must use %s, and no rank did", names),
            -1, task->rule_help);
    }
}

void trial_measure(const Trial *trial, const Model *model, Figure figures[MEASURE_COUNT])
{
    const Cost cost = cost_measure(model);
    memcpy(figures, trial->limits, sizeof trial->limits);
    figures[MEASURE_MESSAGES].value = (double)cost.messages;
    figures[MEASURE_BYTES].value = (double)cost.bytes;
    figures[MEASURE_ROUNDS].value = (double)cost.rounds;
    figures[MEASURE_WORK].value = (double)cost.busiest_work;
    figures[MEASURE_TIME].value = cost_predict(model, trial->task->network);
}

void rules_check_limits(Trial *trial)
{
    check_required(trial);
    Figure figures[MEASURE_COUNT];
    trial_measure(trial, trial->recording->model, figures);
    const int ranks = trial->lab_case->ranks;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const Figure figure = figures[measure];
        // The slack is for rounding in a predicted time.
        if (!figure.limited || figure.value <= figure.most * (1 + 1e-12))
            continue;
        g_autofree char *used = measure_text(measure, figure.value);
        g_autofree char *most = measure_number(measure, figure.most);
        trial_report(trial,
                     finding_new(CLASS_RULE_BROKEN,
                                 "on %d rank%s this takes %s; the task allows at most %s", ranks,
                                 text_plural(ranks), used, most),
                     -1, trial->limit_help[measure]);
    }
}
