// Vector clocks. Entry r of a clock is one more than the latest call of rank r known to have
// begun. Calls share a clock until their rank learns something.
#include "model/causality.h"

#include "model/collective.h"
#include "model/replay.h"

struct Causality {
    const Model *model;
    Index *clocks;   // rows of model->size entries; row 0 is all zero
    Index *at_entry; // for each call: a row
};

typedef struct {
    Causality *causality;
    size_t rows;
    Index *of_everyone; // for each collective: the row that merges all its members, or 0
} Sweep;

static Index *row(const Causality *causality, size_t number)
{
    return causality->clocks + number * (size_t)causality->model->size;
}

static void merge(const Causality *causality, Index *clock, const Index *other)
{
    const int size = causality->model->size;
    for (int rank = 0; rank < size; rank++)
        clock[rank] = MAX(clock[rank], other[rank]);
}

static void learn_of(const Causality *causality, Index *clock, Index index)
{
    const Operation *operation = &causality->model->operations[index];
    merge(causality, clock, row(causality, causality->at_entry[operation->posted_by]));
    clock[operation->rank] = MAX(clock[operation->rank], operation->posted_by + 1);
}

static void learn_of_members(Sweep *sweep, Index *clock, const Operation *operation)
{
    const Causality *causality = sweep->causality;
    const Model *model = causality->model;
    const Collective *collective = &model->collectives[operation->partner];
    const int size = model->comms[collective->comm].size;
    Index needed[TRACE_MAX_RANKS];
    int count = 0;
    for (int member = 0; member < size && !collective->discordant; member++)
        if (collective_member(model, collective, member) != NONE &&
            collective_needs(model, operation, member))
            needed[count++] = collective_member(model, collective, member);

    // All members of a barrier learn the same, so that is merged once and not once each.
    Index *shared = count == size ? &sweep->of_everyone[operation->partner] : NULL;
    if (!shared || *shared == 0) {
        if (shared)
            *shared = (Index)sweep->rows++;
        for (int place = 0; place < count; place++)
            learn_of(causality, shared ? row(causality, *shared) : clock, needed[place]);
    }
    if (shared)
        merge(causality, clock, row(causality, *shared));
}

static bool informs(const Operation *operation)
{
    return operation->partner != NONE && (operation->post->role != ROLE_SEND ||
                                          operation_info(operation)->mode == MODE_SYNCHRONOUS);
}

// The row that holds once the call has returned.
static Index on_return(Sweep *sweep, Index index)
{
    const Causality *causality = sweep->causality;
    const Model *model = causality->model;
    const Call *call = &model->calls[index];
    Index number = causality->at_entry[index];
    for (Index slot = 0; slot < call->awaits; slot++) {
        const Operation *operation = &model->operations[model->awaited[call->first_await + slot]];
        if (operation->completed_by != index || !informs(operation))
            continue;
        if (number == causality->at_entry[index]) {
            merge(causality, row(causality, sweep->rows), row(causality, number));
            number = (Index)sweep->rows++;
        }
        if (operation->post->role == ROLE_COLLECTIVE)
            learn_of_members(sweep, row(causality, number), operation);
        else
            learn_of(causality, row(causality, number), operation->partner);
    }
    return number;
}

Causality *causality_new(const Model *model)
{
    // Rows that are never used are never touched, so they cost address space only.
    const size_t most_rows = 1 + (size_t)model->call_count + model->collective_count;
    Causality *causality = g_new(Causality, 1);
    *causality = (Causality){model, g_new0(Index, most_rows * model->size),
                             g_new0(Index, model->call_count + 1)};
    g_autofree Index *of_everyone = g_new0(Index, model->collective_count + 1);
    g_autofree Index *inside = g_new0(Index, model->size);
    Sweep sweep = {causality, 1, of_everyone};

    g_autoptr(Replay) replay = replay_new(model, (ReplayRules){.buffering = BUFFERING_UNLIMITED});
    for (size_t step = 0; step < replay->steps; step++) {
        const Index index = replay->order[step];
        const int rank = model->calls[index].rank;
        if (inside[rank] != index + 1)
            inside[rank] = index + 1;
        else if (index + 1 < model->call_count && model->calls[index + 1].rank == rank)
            causality->at_entry[index + 1] = on_return(&sweep, index);
    }
    return causality;
}

void causality_free(Causality *causality)
{
    g_free(causality->clocks);
    g_free(causality->at_entry);
    g_free(causality);
}

bool causality_precedes(const Causality *causality, Index first, Index second)
{
    const int rank = causality->model->calls[first].rank;
    if (rank == causality->model->calls[second].rank)
        return first < second;
    return row(causality, causality->at_entry[second])[rank] > first;
}

// News leaves a rank only as a call begins, so a return is known of through the next call.
bool causality_returns_before(const Causality *causality, Index first, Index second)
{
    const Model *model = causality->model;
    return first + 1 < model->call_count &&
           model->calls[first + 1].rank == model->calls[first].rank &&
           (first + 1 == second || causality_precedes(causality, first + 1, second));
}
