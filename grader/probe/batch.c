#include "probe/batch.h"

#include "probe/map.h"

Batch batch;

bool batch_gather(int count, MPI_Request handles[])
{
    if (count > 0)
        request_check_address(handles);
    if (!check_count(count, "count") || !check_array(handles, count, sizeof *handles, "requests"))
        return false;
    RESERVE(batch.real, batch.real_capacity, count + 1);
    RESERVE(batch.requests, batch.request_capacity, count + 1);
    batch.count = count;
    batch.handles = handles;
    batch.awaited = 0;
    for (int index = 0; index < count; index++) {
        Request *request = batch.requests[index] = request_find(handles[index]);
        batch.real[index] = request ? request->real : handles[index];
        if (!request)
            continue;
        if (request->listed && request->active)
            fault_stop(ABOUT(REQUEST_MISUSE, "give each operation its own entry"),
                       "passes %s the same request twice", call_name(probe.call));
        request->listed = true;
        batch.awaited += request_is_under_way(request);
        if (request->active && !request->modelled)
            probe.flags |= CALL_OPAQUE;
    }
    for (int index = 0; index < count; index++)
        if (batch.requests[index])
            batch.requests[index]->listed = false;
    return true;
}

static void record_awaits(void)
{
    call_record();
    AwaitRecord *record =
        writer_add(RECORD_AWAIT, CALL_NONE, sizeof *record + batch.awaited * sizeof(uint32_t));
    for (int index = 0; index < batch.count; index++)
        if (request_is_under_way(batch.requests[index]))
            record->operations[record->count++] = batch.requests[index]->operation.number;
}

MPI_Status *batch_begin(int count, MPI_Request handles[], MPI_Status *given, int statuses)
{
    if (!batch_gather(count, handles))
        return NULL;
    for (int index = 0; index < count; index++)
        if (batch.requests[index])
            batch.requests[index]->awaited = true;
    if (given != MPI_STATUS_IGNORE) {
        check_array(given, statuses, sizeof *given, statuses == 1 ? "status" : "statuses");
        return given;
    }
    RESERVE(batch.statuses, batch.status_capacity, statuses + 1);
    return batch.statuses;
}

void batch_block(void)
{
    record_awaits();
    writer_publish();
}

void batch_polled(bool success)
{
    if (success && batch.awaited > 0) {
        record_awaits();
    } else if (!success) {
        uint64_t key = 0;
        for (int index = 0; index < batch.count; index++)
            if (request_is_under_way(batch.requests[index]))
                key = map_mix(key, batch.requests[index]->operation.number);
        if (call_in_vain(key))
            record_awaits();
    }
}

static void complete(int index, const MPI_Status *status, int result)
{
    Request *request = batch.requests[index];
    const int error = result == MPI_ERR_IN_STATUS ? status->MPI_ERROR : result;
    if (error == MPI_ERR_PENDING)
        return;
    if (!request) {
        batch.handles[index] = batch.real[index];
        return;
    }
    // Open MPI may replace a persistent request as it starts, and frees one that failed.
    request->real = batch.real[index];
    request_settle(request, status, error != MPI_SUCCESS);
    batch.handles[index] = request_retire(request, batch.handles[index]);
}

int batch_complete_all(const MPI_Status *statuses, int result)
{
    for (int index = 0; index < batch.count; index++)
        if (result == MPI_SUCCESS || result == MPI_ERR_IN_STATUS || !probe.unmodelled)
            complete(index, &statuses[index], result);
    return call_leave(result);
}

int batch_complete_some(int count, const int *indices, const MPI_Status *statuses, int result)
{
    for (int place = 0; place < count; place++)
        if (indices[place] >= 0 && indices[place] < batch.count)
            complete(indices[place], &statuses[place], result);
    return call_leave(result);
}

// The plan's places are among the requests under way, which is all that the trace knows of.
int batch_find_forced(int *indices, int most)
{
    const int wanted = batch.awaited < 2 ? PLAN_FREE : call_forced_choice();
    int found = 0;
    for (int index = 0, place = 0; wanted != PLAN_FREE && index < batch.count; index++)
        if (request_is_under_way(batch.requests[index]) && plan_has_place(wanted, place++) &&
            found < most)
            indices[found++] = index;
    return found;
}

void batch_count_choice(void)
{
    if (batch.awaited >= 2) {
        probe.choices++;
        probe.flags |= CALL_CHOICE;
    }
}

// One at a time, so that the record always names the request that holds the rank up.
int batch_wait_forced(int count, const int *indices, MPI_Status *statuses)
{
    const bool some = call_takes_several(probe.call);
    int result = MPI_SUCCESS;
    for (int place = 0; place < count; place++) {
        call_record()->value = batch.requests[indices[place]]->number;
        writer_publish();
        const int error = PMPI_Wait(&batch.real[indices[place]], &statuses[place]);
        if (some)
            statuses[place].MPI_ERROR = error;
        if (error != MPI_SUCCESS)
            result = some ? MPI_ERR_IN_STATUS : error;
    }
    return result;
}

bool batch_are_done(int count, const int *indices)
{
    int done = true;
    for (int place = 0; done && place < count; place++)
        PMPI_Request_get_status(batch.real[indices[place]], &done, MPI_STATUS_IGNORE);
    return done;
}

// Only what the standard completes at once is sure to pass its first test.
bool batch_is_too_early(void)
{
    if (!probe_plans(PLAN_LATE))
        return false;
    bool early = batch.awaited > 0 && !(probe.flags & CALL_OPAQUE);
    for (int index = 0; index < batch.count; index++) {
        Request *request = batch.requests[index];
        if (!request_is_under_way(request))
            continue;
        const Operation *operation = &request->operation;
        early &= !request->tested && !request->cancelled &&
                 call_table[operation->call].mode != MODE_BUFFERED &&
                 (operation->role == ROLE_COLLECTIVE || operation->peer != PEER_NULL);
        request->tested = true;
    }
    return early;
}
