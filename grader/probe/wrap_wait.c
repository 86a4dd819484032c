// Starting, completing, cancelling and freeing requests.
#include "probe/map.h"
#include "probe/request.h"

// The arguments of the call in progress, translated for Open MPI.
static struct {
    int count;
    MPI_Request *handles, *real;
    Request **requests; // NULL where the handle is null or foreign
    MPI_Status *statuses;
    size_t real_capacity, request_capacity, status_capacity;
    uint32_t awaited; // how many are under way in the model
} set;

static bool under_way(const Request *request)
{
    return request && request->active && !request->settled && request->modelled;
}

static bool gather(int count, MPI_Request handles[])
{
    if (!check_count(count, "count") || !check_array(handles, count, sizeof *handles, "requests"))
        return false;
    RESERVE(set.real, set.real_capacity, count + 1);
    RESERVE(set.requests, set.request_capacity, count + 1);
    set.count = count;
    set.handles = handles;
    set.awaited = 0;
    for (int index = 0; index < count; index++) {
        Request *request = set.requests[index] = request_find(handles[index]);
        set.real[index] = request ? request->real : handles[index];
        if (!request)
            continue;
        if (request->listed && request->active)
            fault_stop(ABOUT(REQUEST_MISUSE, "give each operation its own entry"),
                       "passes %s the same request twice", call_name(probe.call));
        request->listed = true;
        set.awaited += under_way(request);
        if (request->active && !request->modelled)
            probe.flags |= CALL_OPAQUE;
    }
    for (int index = 0; index < count; index++)
        if (set.requests[index])
            set.requests[index]->listed = false;
    return true;
}

static void record_awaits(void)
{
    call_record();
    AwaitRecord *record =
        writer_add(RECORD_AWAIT, CALL_NONE, sizeof *record + set.awaited * sizeof(uint32_t));
    for (int index = 0; index < set.count; index++)
        if (under_way(set.requests[index]))
            record->operations[record->count++] = set.requests[index]->operation.number;
}

// Returns the statuses to give Open MPI, or NULL if it must have the program's own arguments.
static MPI_Status *begin(int count, MPI_Request handles[], MPI_Status *given, int statuses)
{
    if (!gather(count, handles))
        return NULL;
    for (int index = 0; index < count; index++)
        if (set.requests[index])
            set.requests[index]->awaited = true;
    if (given != MPI_STATUS_IGNORE) {
        check_array(given, statuses, sizeof *given, "statuses");
        return given;
    }
    RESERVE(set.statuses, set.status_capacity, statuses + 1);
    return set.statuses;
}

static void block(void)
{
    record_awaits();
    writer_publish();
}

static void polled(bool success)
{
    if (success && set.awaited > 0) {
        record_awaits();
    } else if (!success) {
        uint64_t key = 0;
        for (int index = 0; index < set.count; index++)
            if (under_way(set.requests[index]))
                key = map_mix(key, set.requests[index]->operation.number);
        if (call_in_vain(key))
            record_awaits();
    }
}

static void complete(int index, const MPI_Status *status, int result)
{
    Request *request = set.requests[index];
    const int error = result == MPI_ERR_IN_STATUS ? status->MPI_ERROR : result;
    if (error == MPI_ERR_PENDING)
        return;
    if (!request) {
        set.handles[index] = set.real[index];
        return;
    }
    // Open MPI may replace a persistent request as it starts, and frees one that failed.
    request->real = set.real[index];
    request_settle(request, status, error != MPI_SUCCESS);
    set.handles[index] = request_retire(request, set.handles[index]);
}

static int complete_all(const MPI_Status *statuses, int result)
{
    for (int index = 0; index < set.count; index++)
        if (result == MPI_SUCCESS || result == MPI_ERR_IN_STATUS || !probe.unmodelled)
            complete(index, &statuses[index], result);
    return call_leave(result);
}

static int complete_some(int count, const int *indices, const MPI_Status *statuses, int result)
{
    for (int place = 0; place < count; place++)
        if (indices[place] >= 0 && indices[place] < set.count)
            complete(indices[place], &statuses[place], result);
    return call_leave(result);
}

int MPI_Wait(MPI_Request *handle, MPI_Status *given)
{
    if (!ENTER(Wait))
        return PMPI_Wait(handle, given);
    MPI_Status *status = begin(1, handle, given, 1);
    if (!status)
        return call_leave(PMPI_Wait(handle, given));
    block();
    return complete_all(status, PMPI_Wait(set.real, status));
}

int MPI_Waitall(int count, MPI_Request handles[], MPI_Status *given)
{
    if (!ENTER(Waitall))
        return PMPI_Waitall(count, handles, given);
    MPI_Status *statuses = begin(count, handles, given, count);
    if (!statuses)
        return call_leave(PMPI_Waitall(count, handles, given));
    block();
    return complete_all(statuses, PMPI_Waitall(count, set.real, statuses));
}

// Lists the requests that the plan wants this call to complete, `most` at most, and counts them.
// The plan's places are among the requests under way, which is all that the trace knows of.
static int find_forced(int *indices, int most)
{
    const int wanted = set.awaited < 2 ? PLAN_FREE : call_forced_choice();
    int found = 0;
    for (int index = 0, place = 0; wanted != PLAN_FREE && index < set.count; index++)
        if (under_way(set.requests[index]) && plan_has_place(wanted, place++) && found < most)
            indices[found++] = index;
    return found;
}

static void count_choice(void)
{
    if (set.awaited >= 2) {
        probe.choices++;
        probe.flags |= CALL_CHOICE;
    }
}

// One at a time, so that the record always names the request that holds the rank up.
static int wait_forced(int count, const int *indices, MPI_Status *statuses)
{
    const bool some = call_takes_several(probe.call);
    int result = MPI_SUCCESS;
    for (int place = 0; place < count; place++) {
        call_record()->value = set.requests[indices[place]]->number;
        writer_publish();
        const int error = PMPI_Wait(&set.real[indices[place]], &statuses[place]);
        if (some)
            statuses[place].MPI_ERROR = error;
        if (error != MPI_SUCCESS)
            result = some ? MPI_ERR_IN_STATUS : error;
    }
    return result;
}

static bool are_done(int count, const int *indices)
{
    int done = true;
    for (int place = 0; done && place < count; place++)
        PMPI_Request_get_status(set.real[indices[place]], &done, MPI_STATUS_IGNORE);
    return done;
}

// Only a poll that succeeds is a choice, since the others repeat a varying number of times.
static void polled_any(bool success)
{
    if (success)
        count_choice();
    polled(success);
}

int MPI_Waitany(int count, MPI_Request handles[], int *index, MPI_Status *given)
{
    if (!ENTER(Waitany))
        return PMPI_Waitany(count, handles, index, given);
    MPI_Status *status = check_pointer(index, "index") ? begin(count, handles, given, 1) : NULL;
    if (!status)
        return call_leave(PMPI_Waitany(count, handles, index, given));
    const int forced = find_forced(index, 1);
    count_choice();
    block();
    const int result =
        forced ? wait_forced(1, index, status) : PMPI_Waitany(count, set.real, index, status);
    return complete_some(1, index, status, result);
}

static MPI_Status *begin_some(int count, MPI_Request handles[], int *done, const int *indices,
                              MPI_Status *given)
{
    if (!check_pointer(done, "count of completions") ||
        !check_array(indices, count, sizeof *indices, "indices"))
        return NULL;
    *done = 0;
    return begin(count, handles, given, count);
}

int MPI_Waitsome(int count, MPI_Request handles[], int *done, int indices[], MPI_Status *given)
{
    if (!ENTER(Waitsome))
        return PMPI_Waitsome(count, handles, done, indices, given);
    MPI_Status *statuses = begin_some(count, handles, done, indices, given);
    if (!statuses)
        return call_leave(PMPI_Waitsome(count, handles, done, indices, given));
    *done = find_forced(indices, count);
    count_choice();
    block();
    const int result = *done ? wait_forced(*done, indices, statuses)
                             : PMPI_Waitsome(count, set.real, done, indices, statuses);
    return complete_some(*done, indices, statuses, result);
}

static MPI_Status *begin_test(int count, MPI_Request handles[], int *flag, MPI_Status *given,
                              int statuses)
{
    if (!check_pointer(flag, "flag"))
        return NULL;
    *flag = 0;
    return begin(count, handles, given, statuses);
}

int MPI_Test(MPI_Request *handle, int *flag, MPI_Status *given)
{
    if (!ENTER(Test))
        return PMPI_Test(handle, flag, given);
    MPI_Status *status = begin_test(1, handle, flag, given, 1);
    if (!status)
        return call_leave(PMPI_Test(handle, flag, given));
    const int result = PMPI_Test(set.real, flag, status);
    polled(*flag);
    return *flag ? complete_all(status, result) : call_leave(result);
}

int MPI_Testall(int count, MPI_Request handles[], int *flag, MPI_Status *given)
{
    if (!ENTER(Testall))
        return PMPI_Testall(count, handles, flag, given);
    MPI_Status *statuses = begin_test(count, handles, flag, given, count);
    if (!statuses)
        return call_leave(PMPI_Testall(count, handles, flag, given));
    const int result = PMPI_Testall(count, set.real, flag, statuses);
    polled(*flag);
    return *flag ? complete_all(statuses, result) : call_leave(result);
}

int MPI_Testany(int count, MPI_Request handles[], int *index, int *flag, MPI_Status *given)
{
    if (!ENTER(Testany))
        return PMPI_Testany(count, handles, index, flag, given);
    MPI_Status *status =
        check_pointer(index, "index") ? begin_test(count, handles, flag, given, 1) : NULL;
    if (!status)
        return call_leave(PMPI_Testany(count, handles, index, flag, given));
    if (find_forced(index, 1)) {
        *flag = are_done(1, index);
        *index = *flag ? *index : MPI_UNDEFINED;
        polled_any(*flag);
        return complete_some(*flag, index, status, wait_forced(*flag, index, status));
    }
    const int result = PMPI_Testany(count, set.real, index, flag, status);
    polled_any(*flag);
    return complete_some(*flag != 0, index, status, result);
}

int MPI_Testsome(int count, MPI_Request handles[], int *done, int indices[], MPI_Status *given)
{
    if (!ENTER(Testsome))
        return PMPI_Testsome(count, handles, done, indices, given);
    MPI_Status *statuses = begin_some(count, handles, done, indices, given);
    if (!statuses)
        return call_leave(PMPI_Testsome(count, handles, done, indices, given));
    const int forced = find_forced(indices, count);
    if (forced) {
        *done = are_done(forced, indices) ? forced : 0;
        polled_any(*done != 0);
        return complete_some(*done, indices, statuses, wait_forced(*done, indices, statuses));
    }
    const int result = PMPI_Testsome(count, set.real, done, indices, statuses);
    polled_any(*done != 0);
    return complete_some(*done, indices, statuses, result);
}

int MPI_Request_get_status(MPI_Request handle, int *flag, MPI_Status *given)
{
    if (!ENTER(Request_get_status))
        return PMPI_Request_get_status(handle, flag, given);
    MPI_Status *status = begin_test(1, &handle, flag, given, 1);
    if (!status)
        return call_leave(PMPI_Request_get_status(handle, flag, given));
    const int result = PMPI_Request_get_status(set.real[0], flag, status);
    polled(*flag);
    if (*flag && set.requests[0])
        request_settle(set.requests[0], status, false);
    return call_leave(result);
}

static bool check_not_null(MPI_Request handle)
{
    return handle != MPI_REQUEST_NULL ||
           fault_refuse(ABOUT(REQUEST_MISUSE, "completing or freeing a request leaves "
                                              "MPI_REQUEST_NULL; only a persistent one outlives "
                                              "its wait"),
                        "passes MPI_REQUEST_NULL to %s", call_name(probe.call));
}

static int start(int count, MPI_Request handles[])
{
    if (!gather(count, handles))
        return call_leave(PMPI_Startall(count, handles));
    probe.unmodelled = false; // one foreign request must not hide the others
    for (int index = 0; index < count; index++)
        if (check_not_null(handles[index]) && set.requests[index])
            request_start(set.requests[index]);
    const int result = PMPI_Startall(count, set.real);
    for (int index = 0; index < count; index++)
        *(set.requests[index] ? &set.requests[index]->real : &handles[index]) = set.real[index];
    return call_leave(result);
}

int MPI_Start(MPI_Request *handle)
{
    return ENTER(Start) ? start(1, handle) : PMPI_Start(handle);
}

int MPI_Startall(int count, MPI_Request handles[])
{
    return ENTER(Startall) ? start(count, handles) : PMPI_Startall(count, handles);
}

static Request *find_one(const MPI_Request *handle)
{
    return check_pointer(handle, "request") && check_not_null(*handle) ? request_find(*handle)
                                                                       : NULL;
}

int MPI_Cancel(MPI_Request *handle)
{
    if (!ENTER(Cancel))
        return PMPI_Cancel(handle);
    Request *request = find_one(handle);
    if (!request)
        return call_leave(PMPI_Cancel(handle));
    call_record()->value = request->number;
    if (request->operation.role == ROLE_COLLECTIVE)
        fault_stop(ABOUT(REQUEST_MISUSE, "a collective must be waited for"),
                   "cancels a collective, which cannot be done");
    // Open MPI crashes on a second cancellation.
    if (request->cancelled && request->active)
        return call_leave(MPI_SUCCESS);
    request->cancelled = true;
    // Open MPI never cancels a send, so the model must go on waiting for that.
    if (under_way(request) && request->operation.role == ROLE_RECEIVE)
        request->operation.record->head.flags |= POST_CANCEL;
    return call_leave(PMPI_Cancel(&request->real));
}

int MPI_Request_free(MPI_Request *handle)
{
    if (!ENTER(Request_free))
        return PMPI_Request_free(handle);
    Request *request = find_one(handle);
    if (!request)
        return call_leave(PMPI_Request_free(handle));
    *handle = MPI_REQUEST_NULL;
    return call_leave(request_free(request));
}
