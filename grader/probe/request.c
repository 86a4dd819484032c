#include "probe/request.h"

enum {
    SLOT_BITS = 25
};

static Request **slots, *free_slots, *orphans, *freed_send;
static size_t slot_count, slot_capacity;
static uint32_t made;

// A freed receive is harmless if the rank later hears from the others; this is one that has not.
static About unconfirmed;
static uint32_t unconfirmed_since;

// Odd, so that it is never a real handle, nor the pattern of memory that was never set.
static MPI_Request handle_of(const Request *request)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the handle is never dereferenced
    return (MPI_Request)(((uintptr_t)request->number << SLOT_BITS | request->slot) << 1 | 1);
}

// The slot that one of the probe's own handles names, whether or not the handle is stale; or NULL.
static Request *slot_of(MPI_Request handle)
{
    const size_t slot = (uintptr_t)handle >> 1 & ((1U << SLOT_BITS) - 1);
    return ((uintptr_t)handle & 1) && slot < slot_count ? slots[slot] : NULL;
}

void request_check_address(const MPI_Request *handle)
{
    if (((uintptr_t)handle & 1) || (const void *)handle == MPI_REQUEST_NULL)
        fault_stop(ABOUT(INVALID_ARGUMENT, "pass the address of an MPI_Request variable, with &"),
                   "passes %s a request where it needs the address of one", call_name(probe.call));
}

Request *request_new(const MPI_Request *handle)
{
    request_check_address(handle);
    check_array(handle, 1, sizeof *handle, "request");
    Request *request = free_slots;
    if (request) {
        free_slots = request->next;
    } else {
        request = writer_allocate(sizeof *request);
        request->slot = (uint32_t)slot_count;
        RESERVE(slots, slot_capacity, slot_count + 1);
        slots[slot_count++] = request;
    }
    request->number = ++made;
    request->site = probe.site;
    request->persistent = call_table[probe.call].kind == KIND_PREPARE;
    request->active = request->settled = request->awaited = request->listed = false;
    request->starts = 0;
    request->remake.type = NULL;
    return request;
}

static void recycle(Request *request)
{
    guard_disarm(&request->guard, false);
    request->number = 0;
    request->next = free_slots;
    free_slots = request;
}

static void choose_source(Request *request)
{
    Operation *operation = &request->operation;
    operation->flags &= (uint8_t) ~(POST_CHOICE | POST_FORCED);
    if (operation->comm->handle.holds == 0) // no new request can be made on it
        return;
    const int source = operation_choose_source(operation, operation->peer);
    if (!request->remake.type)
        return;
    PMPI_Request_free(&request->real);
    PMPI_Recv_init(request->remake.space, request->remake.count, request->remake.type, source,
                   operation->tag, operation->comm->real, &request->real);
}

static void activate(Request *request)
{
    request->active = true;
    request->settled = request->tested = request->cancelled = false;
    request->starts++;
    request->completions = probe.completions;
    if (!request->modelled)
        return;
    if (request->persistent && request->operation.role == ROLE_COLLECTIVE)
        request->operation.tag = request->starts;
    if (request->persistent && request->operation.role == ROLE_RECEIVE)
        choose_source(request);
    operation_post(&request->operation, request->number);
    guard_arm(&request->guard);
}

void request_post(Request *request)
{
    request->modelled = !probe.unmodelled;
    if (!request->persistent) {
        activate(request);
        return;
    }
    call_record()->value = request->number;
    if (request->operation.role == ROLE_COLLECTIVE) // making one is itself collective
        operation_record(&request->operation, 0);
    writer_publish();
}

int request_hand_over(Request *request, MPI_Request *handle, int result)
{
    if (request->persistent)
        operation_finish(&request->operation, NULL, result);
    Request *earlier = handle ? slot_of(*handle) : NULL;
    if (earlier && handle_of(earlier) == *handle)
        earlier->guard.replaced_at = probe.site;
    if (result == MPI_SUCCESS && handle)
        *handle = handle_of(request);
    else
        recycle(request);
    return call_leave(handle || result != MPI_SUCCESS ? result : MPI_ERR_REQUEST);
}

Request *request_find(MPI_Request handle)
{
    if (handle == MPI_REQUEST_NULL)
        return NULL;
    Request *ours = slot_of(handle);
    if (ours && handle_of(ours) == handle)
        return ours;
    if (ours)
        fault_stop(ABOUT(REQUEST_MISUSE, "completing a request sets that one variable to "
                                         "MPI_REQUEST_NULL; copies of it go stale"),
                   "passes %s a request that has already been completed or freed",
                   call_name(probe.call));
    if (handle && !((uintptr_t)handle % sizeof(void *)) && probe_plans(PLAN_OPEN))
        call_opaque();
    else
        fault_refuse(ABOUT(REQUEST_MISUSE, "count only the requests that this rank started, or "
                                           "set the others to MPI_REQUEST_NULL"),
                     "passes %s a request that was never started", call_name(probe.call));
    return NULL;
}

static About about_request(const Request *request, const char *help)
{
    return ABOUT(REQUEST_MISUSE, help, .related = request->site,
                 .related_call = request->operation.call);
}

void request_start(Request *request)
{
    if (!request->persistent)
        fault_refuse(about_request(request, "only a request from a call that ends in _init can "
                                            "be started; the others start by themselves"),
                     "passes %s the request from @, which is not persistent",
                     call_name(probe.call));
    else if (request->active)
        fault_stop(about_request(request, "complete each start with a wait before the next"),
                   "starts the request from @ again while it is still active");
    else
        activate(request);
}

static size_t received_bytes(const Request *request, const MPI_Status *status)
{
    MPI_Count bytes = PTRDIFF_MAX;
    if (request->operation.role == ROLE_RECEIVE && request->guard.receive.used)
        PMPI_Get_elements_x(status, MPI_BYTE, &bytes);
    return (size_t)bytes;
}

void request_settle(Request *request, const MPI_Status *status, bool failed)
{
    if (!request->active || request->settled)
        return;
    request->settled = true;
    int cancelled = 0;
    if (request->cancelled)
        PMPI_Test_cancelled(status, &cancelled);
    call_record();
    if (!request->modelled)
        return;
    guard_disarm(&request->guard, true);
    if (!cancelled)
        guard_deliver(&request->guard, received_bytes(request, status));
    operation_complete(&request->operation, status,
                       (cancelled ? DONE_CANCELLED : 0) | (failed ? DONE_HANDLED : 0));
}

MPI_Request request_retire(Request *request, MPI_Request handle)
{
    request->active = false;
    if (request->persistent)
        return handle;
    recycle(request);
    return MPI_REQUEST_NULL;
}

static void note_never_started(const Request *request)
{
    if (request->persistent && request->awaited && request->starts == 0)
        fault_note(ABOUT(RESOURCE_LEAK,
                         "a wait on an inactive request returns at once; call "
                         "MPI_Start first",
                         .flags = FAULT_WARNING, .site = request->site,
                         .call = request->operation.call),
                   "waits for the request from %s, but never starts it",
                   call_name(request->operation.call));
}

// Whether it is a send of whose delivery the rank can know nothing yet.
static bool is_unheard_of(const Request *request)
{
    const Operation *operation = &request->operation;
    return operation->role == ROLE_SEND && operation->peer != PEER_NULL && !request->cancelled &&
           call_table[operation->call].mode != MODE_BUFFERED && !request->guard.send.used &&
           request->completions == probe.completions && !probe_plans(PLAN_OPEN);
}

void requests_release_freed_send(void)
{
    if (!freed_send)
        return;
    guard_disarm(&freed_send->guard, true);
    recycle(freed_send);
    freed_send = NULL;
}

int request_free(Request *request)
{
    Operation *operation = &request->operation;
    call_record()->value = request->number;
    note_never_started(request);
    const bool pending = request_is_under_way(request);
    if (pending && operation->role == ROLE_COLLECTIVE)
        fault_stop(about_request(request, "a collective's request must be waited for"),
                   "frees the request of the collective at @ while it is active");
    if (pending)
        operation->record->head.flags |= POST_FREED;
    if (pending && operation->role == ROLE_RECEIVE && !request->cancelled &&
        operation->peer != PEER_NULL) {
        unconfirmed =
            about_request(request, "MPI_Request_free does not wait: complete a receive "
                                   "with MPI_Wait, or nothing says when its data is there");
        unconfirmed.site = probe.site;
        unconfirmed.call = probe.call;
        unconfirmed_since = probe.operations;
    }
    if (pending && is_unheard_of(request)) {
        request->number = 0;
        freed_send = request;
        return PMPI_Request_free(&request->real);
    }
    guard_disarm(&request->guard, false);
    // Open MPI may still use the shadows, so the slot lasts until the real request is done.
    if (pending && (request->guard.receive.used || request->guard.send.used)) {
        request->number = 0;
        request->next = orphans;
        orphans = request;
        return MPI_SUCCESS;
    }
    const int result = PMPI_Request_free(&request->real);
    recycle(request);
    return result;
}

void requests_tend_orphans(void)
{
    for (Request **link = &orphans; *link && probe.phase == PHASE_RUNNING;) {
        Request *request = *link;
        MPI_Status status;
        int done = 0, cancelled = 0;
        PMPI_Test(&request->real, &done, &status);
        if (!done) {
            link = &request->next;
            continue;
        }
        PMPI_Test_cancelled(&status, &cancelled);
        if (!cancelled && !region_forbidden(&request->operation.receive.region))
            guard_deliver(&request->guard, received_bytes(request, &status));
        if (request->persistent)
            PMPI_Request_free(&request->real);
        *link = request->next;
        recycle(request);
    }
}

static void note_leak(const Request *request)
{
    const Guard *guard = &request->guard;
    note_never_started(request);
    if (request_is_under_way(request))
        fault_note(ABOUT(REQUEST_LEAK,
                         request->cancelled
                             ? "MPI_Cancel only asks; a cancelled request still needs MPI_Wait"
                             : "every start needs its own MPI_Wait, or an MPI_Test that succeeds; "
                               "a request variable that is used again loses the earlier request",
                         .site = guard->site, .call = guard->call, .related = guard->replaced_at),
                   "never completes the request from %s%s", call_name(guard->call),
                   guard->replaced_at ? ", whose variable is used again at @" : "");
    else
        fault_note(ABOUT(RESOURCE_LEAK, "call MPI_Request_free when it has served",
                         .flags = FAULT_WARNING, .site = request->site,
                         .call = request->operation.call),
                   "never frees the request from %s", call_name(request->operation.call));
}

void requests_close(void)
{
    requests_release_freed_send();
    if (unconfirmed.call && unconfirmed_since == probe.operations)
        fault_note(unconfirmed, "frees the receive from @ without ever learning that it completed");
    unconfirmed = (About){0};
    for (size_t slot = 0; slot < slot_count; slot++) {
        Request *request = slots[slot];
        if (request->number == 0)
            continue;
        note_leak(request);
        // It is not recycled, because Open MPI may still deliver into its shadow.
        guard_disarm(&request->guard, false);
        request->number = 0;
    }
    orphans = NULL;
    made = 0;
}

// Fortran's handles for the probe's own are below those of Open MPI.
MPI_Fint MPI_Request_c2f(MPI_Request handle)
{
    const Request *ours = slot_of(handle);
    return ours ? -2 - (MPI_Fint)ours->slot : PMPI_Request_c2f(handle);
}

MPI_Request MPI_Request_f2c(MPI_Fint number)
{
    return number <= -2 && (size_t)(-2 - number) < slot_count ? handle_of(slots[-2 - number])
                                                              : PMPI_Request_f2c(number);
}
