// The standard: a test may say that a request is not complete, however long ago it began. A program
// whose test passed at the first try has not shown what it does then.
#include "diagnose/family.h"

// A program that has heard from the other side since may fairly count on it.
static bool was_sure(Diagnosis *diagnosis, const Operation *operation)
{
    const Model *model = diagnosis->model;
    if (operation->post->role == ROLE_COLLECTIVE)
        return false;
    if (operation->void_ || operation->peer == PEER_NULL)
        return true;
    const Index other =
        operation->partner == NONE ? NONE : model->operations[operation->partner].completed_by;
    return other != NONE &&
           causality_returns_before(diagnosis_causality(diagnosis), other, operation->completed_by);
}

void diagnose_lucky_tests(Diagnosis *diagnosis)
{
    const Model *model = diagnosis->model;
    g_autofree bool *failed = g_new0(bool, model->operation_count + 1);
    for (const Call *call = model->calls; call < model->calls + model->call_count; call++)
        for (Index slot = 0; call_polls(call_id(call)) && slot < call->awaits; slot++) {
            const Index index = model->awaited[call->first_await + slot];
            const Operation *operation = &model->operations[index];
            if (call->record->head.flags & CALL_IN_VAIN)
                failed[index] = true;
            else if (!failed[index] && operation->post->request != 0 &&
                     operation->completed_by == (Index)(call - model->calls) &&
                     !was_sure(diagnosis, operation)) {
                diagnosis->doubts.tests = true;
                return;
            }
        }
}
