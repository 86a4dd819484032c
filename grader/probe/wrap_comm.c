// Communicators and their topologies.
#include "probe/group.h"
#include "probe/map.h"
#include "probe/operation.h"
#include "probe/wrap.h"

static Operation making; // a constructor is a collective that moves no data

static uint64_t shape; // a digest of the grid that the current call describes

static void begin_making(Comm *comm)
{
    operation_reset(&making, ROLE_COLLECTIVE, comm);
    making.digest = (uint16_t)shape;
    shape = 0;
    if (!probe.unmodelled)
        making.sequence = comm->collectives++;
    operation_record(&making, 0);
    writer_publish();
}

static int finish_making(const Comm *parent, const MPI_Comm *made, int result)
{
    operation_finish(&making, NULL, result);
    if (making.record && result == MPI_SUCCESS && *made != MPI_COMM_NULL)
        comm_add(*made, parent, map_mix(map_mix(3, making.comm->identity), making.sequence));
    return call_leave(result);
}

// `checks` may use `parent`. The parameters are those between the old and the new communicator.
#define UNWRAP(...) __VA_ARGS__
#define MAKES(name, parameters, arguments, checks)                                               \
    int MPI_##name(MPI_Comm comm, UNWRAP parameters MPI_Comm *made)                              \
    {                                                                                            \
        if (!ENTER(name))                                                                        \
            return PMPI_##name(comm_real(comm), UNWRAP arguments made);                          \
        Comm *parent = comm_use(comm);                                                           \
        if (parent && check_pointer(made, "new communicator"))                                   \
            (void)(checks);                                                                      \
        begin_making(parent);                                                                    \
        return finish_making(parent, made, PMPI_##name(comm_real(comm), UNWRAP arguments made)); \
    }

static bool check_color(int color)
{
    return color >= 0 || color == MPI_UNDEFINED ||
           fault_refuse(ABOUT(INVALID_ARGUMENT, "a rank that stays out passes MPI_UNDEFINED"),
                        "passes %d to MPI_Comm_split as the colour, which must be 0 or more",
                        color);
}

static bool check_grid(const Comm *comm, int count, const int sizes[], const int periods[])
{
    if (!check_count(count, "number of dimensions") ||
        !check_array(sizes, count, sizeof(int), "dimensions") ||
        !check_array(periods, count, sizeof(int), "periods"))
        return false;
    const About about = ABOUT(INVALID_ARGUMENT, "MPI_Dims_create fills in the sizes that are 0");
    double places = 1;
    for (int dimension = 0; dimension < count; dimension++) {
        if (sizes[dimension] <= 0)
            return fault_refuse(about,
                                "gives dimension %d of a grid the size %d, which must be 1 "
                                "or more",
                                dimension, sizes[dimension]);
        places *= sizes[dimension];
        shape = map_mix(shape, 2 * (uint64_t)sizes[dimension] + (periods[dimension] != 0));
    }
    return places <= comm->size ||
           fault_refuse(about, "asks for a grid of %.0f places on only %d ranks", places,
                        comm->size);
}

// The number of dimensions, or -1 if the communicator is no grid.
static int grid_dimensions(const Comm *comm)
{
    if (comm && comm->topology != MPI_CART)
        fault_refuse(ABOUT(INVALID_ARGUMENT, "use the communicator that MPI_Cart_create returned"),
                     "calls %s on a communicator that is no grid", call_name(probe.call));
    return !comm || probe.unmodelled ? -1 : comm->record->sources / 2;
}

static bool check_coordinates(const Comm *comm, const int *array, const char *name)
{
    const int dimensions = grid_dimensions(comm);
    return dimensions >= 0 && check_array(array, dimensions, sizeof(int), name);
}

static bool check_place(const Comm *comm, const int coordinates[])
{
    enum {
        MOST = 32
    };
    int sizes[MOST], periods[MOST], own[MOST];
    if (!check_coordinates(comm, coordinates, "coordinates") || grid_dimensions(comm) > MOST)
        return false;
    PMPI_Cart_get(comm->real, grid_dimensions(comm), sizes, periods, own);
    for (int dimension = 0; dimension < grid_dimensions(comm); dimension++)
        if (!periods[dimension] &&
            !check_range(coordinates[dimension], sizes[dimension], "coordinate"))
            return false;
    return true;
}

static bool check_room(const Comm *comm, int room, const int coordinates[])
{
    const int dimensions = grid_dimensions(comm);
    return dimensions >= 0 &&
           (room >= dimensions ||
            fault_refuse(ABOUT(INVALID_ARGUMENT, "pass the grid's number of dimensions"),
                         "tells %s that there is room for %d of the grid's %d dimensions",
                         call_name(probe.call), room, dimensions)) &&
           check_coordinates(comm, coordinates, "coordinates");
}

static bool check_member(const Comm *comm, int rank)
{
    return comm && check_range(rank, comm->size, "rank");
}

static bool check_direction(const Comm *comm, int direction)
{
    const int dimensions = grid_dimensions(comm);
    return dimensions >= 0 && check_range(direction, dimensions, "direction");
}

static bool release(const MPI_Comm *handle)
{
    Comm *comm = check_pointer(handle, "communicator") ? comm_use(*handle) : NULL;
    if (comm)
        handle_release(&comm->handle);
    return comm != NULL;
}

// clang-format off
MAKES(Comm_dup, (), (), true)
MAKES(Comm_dup_with_info, (MPI_Info info,), (info,), true)
MAKES(Comm_split, (int color, int key,), (color, key,), check_color(color))
MAKES(Comm_split_type, (int kind, int key, MPI_Info info,), (kind, key, info,), true)
MAKES(Comm_create, (MPI_Group group,), (group,), group_check(group))
MAKES(Cart_create, (int count, const int sizes[], const int periods[], int reorder,),
      (count, sizes, periods, reorder,), check_grid(parent, count, sizes, periods))
MAKES(Cart_sub, (const int kept[],), (kept,), check_coordinates(parent, kept, "kept dimensions"))
MAKES(Graph_create, (int nodes, const int index[], const int edges[], int reorder,),
      (nodes, index, edges, reorder,),
      check_range(nodes, parent->size + 1, "number of nodes") &&
          check_array(index, nodes, sizeof(int), "index"))
MAKES(Dist_graph_create,
      (int count, const int nodes[], const int degrees[], const int targets[], const int weights[],
       MPI_Info info, int reorder,),
      (count, nodes, degrees, targets, weights, info, reorder,),
      check_array(nodes, count, sizeof(int), "sources") &&
          check_array(degrees, count, sizeof(int), "degrees"))
MAKES(Dist_graph_create_adjacent,
      (int ins, const int sources[], const int in_weights[], int outs, const int destinations[],
       const int out_weights[], MPI_Info info, int reorder,),
      (ins, sources, in_weights, outs, destinations, out_weights, info, reorder,),
      check_array(sources, ins, sizeof(int), "sources") &&
          check_array(destinations, outs, sizeof(int), "destinations"))

CHECKED(Comm_free, (MPI_Comm *comm), (comm), release(comm))
CHECKED(Comm_rank, (MPI_Comm comm, int *rank), (comm_real(comm), rank),
        comm_use(comm) && check_pointer(rank, "rank"))
CHECKED(Comm_size, (MPI_Comm comm, int *size), (comm_real(comm), size),
        comm_use(comm) && check_pointer(size, "size"))
CHECKED(Comm_compare, (MPI_Comm first, MPI_Comm second, int *answer),
        (comm_real(first), comm_real(second), answer), comm_use(first) && comm_use(second))
CHECKED(Comm_test_inter, (MPI_Comm comm, int *flag), (comm_real(comm), flag), comm_use(comm))
CHECKED(Comm_set_name, (MPI_Comm comm, const char *name), (comm_real(comm), name), comm_use(comm))
CHECKED(Comm_get_name, (MPI_Comm comm, char *name, int *length), (comm_real(comm), name, length),
        comm_use(comm))
// Only the real world has the predefined attributes, such as MPI_TAG_UB.
CHECKED(Comm_get_attr, (MPI_Comm comm, int key, void *value, int *flag),
        (comm == comm_real(MPI_COMM_WORLD) ? MPI_COMM_WORLD : comm, key, value, flag),
        comm_use(comm))
CHECKED(Topo_test, (MPI_Comm comm, int *kind), (comm_real(comm), kind), comm_use(comm))
CHECKED(Dims_create, (int nodes, int count, int sizes[]), (nodes, count, sizes),
        check_count(count, "number of dimensions") &&
            check_array(sizes, count, sizeof(int), "dimensions"))
CHECKED(Cartdim_get, (MPI_Comm comm, int *count), (comm_real(comm), count),
        grid_dimensions(comm_use(comm)) >= 0)
CHECKED(Cart_get, (MPI_Comm comm, int room, int sizes[], int periods[], int coordinates[]),
        (comm_real(comm), room, sizes, periods, coordinates),
        check_room(comm_use(comm), room, coordinates) &&
            check_coordinates(comm_use(comm), sizes, "dimensions") &&
            check_coordinates(comm_use(comm), periods, "periods"))
CHECKED(Cart_rank, (MPI_Comm comm, const int coordinates[], int *rank),
        (comm_real(comm), coordinates, rank), check_place(comm_use(comm), coordinates))
CHECKED(Cart_coords, (MPI_Comm comm, int rank, int room, int coordinates[]),
        (comm_real(comm), rank, room, coordinates),
        check_room(comm_use(comm), room, coordinates) && check_member(comm_use(comm), rank))
CHECKED(Cart_shift, (MPI_Comm comm, int direction, int steps, int *source, int *destination),
        (comm_real(comm), direction, steps, source, destination),
        check_direction(comm_use(comm), direction))
CHECKED(Graph_neighbors_count, (MPI_Comm comm, int rank, int *count),
        (comm_real(comm), rank, count), check_member(comm_use(comm), rank))
CHECKED(Graph_neighbors, (MPI_Comm comm, int rank, int room, int neighbors[]),
        (comm_real(comm), rank, room, neighbors), check_member(comm_use(comm), rank))
CHECKED(Dist_graph_neighbors_count, (MPI_Comm comm, int *ins, int *outs, int *weighted),
        (comm_real(comm), ins, outs, weighted), comm_use(comm))
CHECKED(Dist_graph_neighbors,
        (MPI_Comm comm, int ins, int sources[], int in_weights[], int outs, int destinations[],
         int out_weights[]),
        (comm_real(comm), ins, sources, in_weights, outs, destinations, out_weights),
        comm_use(comm))
// clang-format on

// This one is collective over the group alone, so it is posted on the communicator to come.
int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *made)
{
    static Comm coming;
    if (!ENTER(Comm_create_group))
        return PMPI_Comm_create_group(comm_real(comm), group, tag, made);
    const Comm *parent = comm_use(comm);
    int rank = MPI_UNDEFINED;
    if (parent && check_pointer(made, "new communicator") && check_count(tag, "tag") &&
        group_check(group))
        PMPI_Group_rank(group, &rank);
    if (rank == MPI_UNDEFINED)
        probe.unmodelled = true;
    else
        coming = comm_foresee(group, parent, tag);
    begin_making(&coming);
    return finish_making(parent, made, PMPI_Comm_create_group(comm_real(comm), group, tag, made));
}

int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler)
{
    return ENTER(Comm_set_errhandler) ? call_leave(comm_set_handler(comm, handler))
                                      : PMPI_Comm_set_errhandler(comm_real(comm), handler);
}

int MPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler *handler)
{
    return ENTER(Comm_get_errhandler) ? call_leave(comm_get_handler(comm, handler))
                                      : PMPI_Comm_get_errhandler(comm_real(comm), handler);
}
