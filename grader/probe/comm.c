#include "probe/comm.h"

#include "probe/map.h"

#include <stdarg.h>
#include <stdlib.h>

static MPI_Comm stand_in;
static bool remark_world;
static uint32_t recorded;
static MPI_Errhandler fatal_handler;
static Map foreseen; // how often each group and tag has made a communicator

static FindingClass classify(int error)
{
    const CallInfo *info = &call_table[probe.call];
    if (error == MPI_ERR_TRUNCATE)
        return CLASS_TRUNCATION;
    if (error == MPI_ERR_INTERN || error == MPI_ERR_OTHER)
        return CLASS_CRASH;
    if (!probe.in_call)
        return CLASS_INVALID_ARGUMENT;
    if (error == MPI_ERR_BUFFER && (info->mode == MODE_BUFFERED || info->kind == KIND_BEGIN))
        return CLASS_BSEND_BUFFER;
    return error == MPI_ERR_REQUEST ? CLASS_REQUEST_MISUSE : CLASS_INVALID_ARGUMENT;
}

// Open MPI's own handler loses its text in some aborts, and knows no source line. It passes a
// handler the name of the call.
static _Noreturn void report_error(int code, va_list extras)
{
    char text[MPI_MAX_ERROR_STRING] = "";
    int length, error = MPI_ERR_OTHER;
    PMPI_Error_class(code, &error);
    PMPI_Error_string(code, text, &length);
    const char *name = probe.in_call ? call_name(probe.call) : va_arg(extras, const char *);
    const About about = {.class = classify(error), .flags = FAULT_LIBRARY};
    fault_stop(about, "fails in %s: %s", name ? name : "an MPI call", text);
}

static void on_error(MPI_Comm *comm, int *code, ...)
{
    (void)comm;
    va_list extras;
    va_start(extras, code);
    report_error(*code, extras);
}

static void on_window_error(MPI_Win *window, int *code, ...)
{
    (void)window;
    va_list extras;
    va_start(extras, code);
    report_error(*code, extras);
}

int comm_watch_window(const MPI_Win *window, int result)
{
    static MPI_Errhandler handler;
    if (result != MPI_SUCCESS || !probe.recording)
        return result;
    if (!handler)
        PMPI_Win_create_errhandler(on_window_error, &handler);
    return PMPI_Win_set_errhandler(*window, handler);
}

static void count_neighbors(const Comm *comm, int *sources, int *destinations)
{
    int weighted;
    *sources = *destinations = 0;
    if (comm->topology == MPI_CART) {
        PMPI_Cartdim_get(comm->real, sources);
        *destinations = *sources *= 2;
    } else if (comm->topology == MPI_GRAPH) {
        PMPI_Graph_neighbors_count(comm->real, comm->rank, sources);
        *destinations = *sources;
    } else if (comm->topology == MPI_DIST_GRAPH) {
        PMPI_Dist_graph_neighbors_count(comm->real, sources, destinations, &weighted);
    }
}

static void list_neighbors(const Comm *comm, CommRecord *record)
{
    int *sources = record->ranks + record->size, *destinations = sources + record->sources;
    if (comm->topology == MPI_DIST_GRAPH) {
        int *weights = writer_allocate((1U + record->sources + record->destinations) * sizeof(int));
        PMPI_Dist_graph_neighbors(comm->real, record->sources, sources, weights,
                                  record->destinations, destinations, weights + record->sources);
        free(weights);
        return;
    }
    if (comm->topology == MPI_GRAPH)
        PMPI_Graph_neighbors(comm->real, comm->rank, record->sources, sources);
    for (int slot = 0; comm->topology == MPI_CART && slot < record->sources; slot += 2)
        PMPI_Cart_shift(comm->real, slot / 2, 1, &sources[slot], &sources[slot + 1]);
    for (int slot = 0; slot < record->sources; slot++)
        destinations[slot] = sources[slot];
}

_Static_assert(PEER_NULL == MPI_PROC_NULL && PEER_ANY == MPI_ANY_SOURCE && TAG_ANY == MPI_ANY_TAG,
               "peers and tags are recorded as Open MPI gives them");

// Members of one split get different identities from their different member lists.
static CommRecord *record_group(Comm *comm, MPI_Group group, uint64_t origin)
{
    int sources, destinations, members[TRACE_MAX_RANKS];
    PMPI_Group_size(group, &comm->size);
    PMPI_Group_rank(group, &comm->rank);
    count_neighbors(comm, &sources, &destinations);
    CommRecord *record = writer_add(
        RECORD_COMM, comm->handle.predefined ? CALL_NONE : probe.call,
        sizeof(CommRecord) + (size_t)(comm->size + sources + destinations) * sizeof(int));
    record->head.flags = comm->topology == MPI_CART ? COMM_CARTESIAN : 0;
    record->site = comm->handle.made;
    record->size = (uint16_t)comm->size;
    record->rank = (uint16_t)comm->rank;
    record->sources = (uint16_t)sources;
    record->destinations = (uint16_t)destinations;
    list_neighbors(comm, record);

    MPI_Group world;
    PMPI_Comm_group(stand_in, &world);
    for (int member = 0; member < comm->size; member++)
        members[member] = member;
    PMPI_Group_translate_ranks(group, comm->size, members, world, record->ranks);
    PMPI_Group_free(&world);
    for (int member = 0; origin && member < comm->size; member++)
        origin = map_mix(origin, (uint64_t)record->ranks[member]);
    comm->identity = record->identity = origin;
    comm->number = recorded++;
    comm->record = record;
    return record;
}

static void describe(Comm *comm, MPI_Comm real, uint64_t origin)
{
    MPI_Group group;
    comm->real = real;
    PMPI_Topo_test(real, &comm->topology);
    PMPI_Comm_group(real, &group);
    record_group(comm, group, origin);
    PMPI_Group_free(&group);
}

void comms_start(MPI_Comm world, bool remark)
{
    stand_in = world;
    remark_world = remark;
    recorded = 0;
    map_clear(&foreseen);
    if (!fatal_handler)
        PMPI_Comm_create_errhandler(on_error, &fatal_handler);
    PMPI_Comm_set_errhandler(world, fatal_handler);
    PMPI_Comm_set_errhandler(MPI_COMM_WORLD, fatal_handler);
    PMPI_Comm_set_errhandler(MPI_COMM_SELF, fatal_handler);
    describe(handle_add_predefined(HANDLE_COMM, world, sizeof(Comm)), world, 0);
}

MPI_Comm comm_real(MPI_Comm comm)
{
    return comm == MPI_COMM_WORLD && stand_in ? stand_in : comm;
}

Comm *comm_use(MPI_Comm handle)
{
    if (handle == MPI_COMM_WORLD && remark_world)
        probe.flags |= CALL_WORLD;
    Comm *comm = handle_find(HANDLE_COMM, comm_real(handle));
    if (!comm && handle == MPI_COMM_SELF) {
        comm = handle_add_predefined(HANDLE_COMM, handle, sizeof(Comm));
        describe(comm, handle, 1);
    }
    if (comm) {
        probe.lenient = comm->returns_errors;
    } else if (handle_may_be_foreign(HANDLE_COMM, handle, MPI_COMM_NULL)) {
        probe.lenient = true;
        call_opaque();
    }
    return comm;
}

const char *comm_rank_help(const Comm *comm, int rank, const char *usual)
{
    const Comm *world = handle_find(HANDLE_COMM, stand_in);
    return rank >= comm->size && rank < world->size
               ? "each communicator numbers its own members from 0: ask MPI_Comm_rank and "
                 "MPI_Comm_size about this one, and do not use the world's"
               : usual;
}

void comm_add(MPI_Comm made, const Comm *parent, uint64_t origin)
{
    Comm *comm = handle_add(HANDLE_COMM, made, sizeof(Comm));
    comm->returns_errors = parent->returns_errors;
    describe(comm, made, origin);
}

Comm comm_foresee(MPI_Group group, const Comm *parent, int tag)
{
    Comm comm = {.topology = MPI_UNDEFINED, .handle.made = probe.site};
    CommRecord *record = record_group(&comm, group, map_mix(map_mix(2, parent->identity), tag));
    uint64_t *uses = map_get(&foreseen, comm.identity);
    if (!uses)
        map_put(&foreseen, comm.identity, uses = writer_allocate(sizeof *uses));
    comm.identity = record->identity = map_mix(comm.identity, ++*uses);
    return comm;
}

int comm_set_handler(MPI_Comm handle, MPI_Errhandler handler)
{
    Comm *comm = comm_use(handle);
    const bool fatal = handler == MPI_ERRORS_ARE_FATAL;
    MPI_Errhandler given = fatal ? fatal_handler : handler;
    const int result = PMPI_Comm_set_errhandler(comm_real(handle), given);
    if (result != MPI_SUCCESS || !comm)
        return result;
    comm->returns_errors = !fatal;
    if (comm->handle.predefined)
        probe.returns_errors = !fatal;
    return comm->real == stand_in ? PMPI_Comm_set_errhandler(MPI_COMM_WORLD, given) : result;
}

int comm_get_handler(MPI_Comm handle, MPI_Errhandler *handler)
{
    comm_use(handle);
    MPI_Comm real = comm_real(handle);
    const int result = PMPI_Comm_get_errhandler(real, handler);
    if (result != MPI_SUCCESS || *handler != fatal_handler)
        return result;
    // Asked for again this way, so that the program holds a reference that it may free.
    PMPI_Errhandler_free(handler);
    PMPI_Comm_set_errhandler(real, MPI_ERRORS_ARE_FATAL);
    PMPI_Comm_get_errhandler(real, handler);
    return PMPI_Comm_set_errhandler(real, fatal_handler);
}
