#include "probe/handle.h"

#include "probe/map.h"

static const struct {
    const char *noun, *null_name, *free_help, *null_help;
} kinds[] = {
    [HANDLE_COMM] = {"communicator", "MPI_COMM_NULL", "call MPI_Comm_free when it has served",
                     "a rank that is left out of a new communicator gets MPI_COMM_NULL, as does a "
                     "freed handle; test for that before use"},
    [HANDLE_TYPE] = {"datatype", "MPI_DATATYPE_NULL",
                     "call MPI_Type_free when it has served; in a loop, make it once outside",
                     "MPI_Type_free leaves MPI_DATATYPE_NULL in the handle"},
    [HANDLE_GROUP] = {"group", "MPI_GROUP_NULL", "call MPI_Group_free when it has served",
                      "MPI_Group_free leaves MPI_GROUP_NULL in the handle"},
    [HANDLE_OP] = {"operation", "MPI_OP_NULL", "call MPI_Op_free when it has served",
                   "MPI_Op_free leaves MPI_OP_NULL in the handle"},
};

#define STRANGE_HELP "check the order of the arguments, and that this rank has made the handle"

static Map handles;
static Handle *newest;

void handles_reset(void)
{
    map_clear(&handles);
    newest = NULL;
}

void *handle_add(HandleKind kind, const void *value, size_t size)
{
    Handle *handle = writer_allocate(size);
    *handle = (Handle){
        .kind = kind, .holds = 1, .made = probe.site, .maker = probe.call, .older = newest};
    map_put(&handles, (uintptr_t)value, handle);
    return newest = handle;
}

void *handle_add_predefined(HandleKind kind, const void *value, size_t size)
{
    Handle *handle = handle_add(kind, value, size);
    handle->predefined = true;
    handle->made = 0;
    return handle;
}

void *handle_find(HandleKind kind, const void *value)
{
    Handle *handle = map_get(&handles, (uintptr_t)value);
    return handle && handle->kind == kind && handle->holds > 0 ? handle : NULL;
}

bool handle_may_be_foreign(HandleKind kind, const void *value, const void *null_value)
{
    const char *call = call_name(probe.call), *noun = kinds[kind].noun;
    const Handle *known = map_get(&handles, (uintptr_t)value);
    if (value == null_value || !value)
        return fault_refuse(ABOUT(INVALID_ARGUMENT, value ? kinds[kind].null_help : STRANGE_HELP),
                            "passes %s to %s as the %s", value ? kinds[kind].null_name : "NULL",
                            call, noun);
    if (probe_plans(PLAN_OPEN))
        return true;
    if (known && known->kind == kind)
        return fault_refuse(ABOUT(INVALID_ARGUMENT, "free a handle only after its last use",
                                  .related = known->freed, .related_call = known->freer),
                            "passes %s a %s that was freed at @", call, noun);
    return fault_refuse(ABOUT(INVALID_ARGUMENT, STRANGE_HELP), "passes %s something that is no %s",
                        call, noun);
}

void handle_release(Handle *handle)
{
    if (handle->predefined) {
        fault_refuse(ABOUT(INVALID_ARGUMENT, "free only what the program made"),
                     "frees a predefined %s", kinds[handle->kind].noun);
        return;
    }
    handle->holds--;
    handle->freed = probe.site;
    handle->freer = probe.call;
}

void handles_note_leaks(void)
{
    for (const Handle *handle = newest; handle && !probe_plans(PLAN_OPEN); handle = handle->older)
        if (handle->holds > 0 && !handle->predefined)
            fault_note(ABOUT(RESOURCE_LEAK, kinds[handle->kind].free_help, .flags = FAULT_WARNING,
                             .site = handle->made, .call = handle->maker),
                       "never frees the %s from %s", kinds[handle->kind].noun,
                       call_name(handle->maker));
}
