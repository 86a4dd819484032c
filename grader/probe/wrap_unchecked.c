// Calls that are not checked, but take a communicator. In a lab, MPI_COMM_WORLD must stand for the
// case's ranks in these too.
#include "probe/comm.h"

#define PASS(name, parameters, arguments) \
    int MPI_##name parameters             \
    {                                     \
        return PMPI_##name arguments;     \
    }
#define MAKES_WINDOW(name, parameters, arguments)                \
    int MPI_##name parameters                                    \
    {                                                            \
        return comm_watch_window(window, PMPI_##name arguments); \
    }

// clang-format off
MAKES_WINDOW(Win_create,
     (void *base, MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, MPI_Win *window),
     (base, size, unit, info, comm_real(comm), window))
MAKES_WINDOW(Win_allocate,
     (MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, void *base, MPI_Win *window),
     (size, unit, info, comm_real(comm), base, window))
MAKES_WINDOW(Win_allocate_shared,
     (MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, void *base, MPI_Win *window),
     (size, unit, info, comm_real(comm), base, window))
MAKES_WINDOW(Win_create_dynamic, (MPI_Info info, MPI_Comm comm, MPI_Win *window),
     (info, comm_real(comm), window))
PASS(File_open, (MPI_Comm comm, const char *name, int mode, MPI_Info info, MPI_File *file),
     (comm_real(comm), name, mode, info, file))
PASS(Intercomm_create,
     (MPI_Comm local, int leader, MPI_Comm bridge, int other, int tag, MPI_Comm *made),
     (comm_real(local), leader, comm_real(bridge), other, tag, made))
PASS(Comm_idup, (MPI_Comm comm, MPI_Comm *made, MPI_Request *request),
     (comm_real(comm), made, request))
PASS(Cart_map, (MPI_Comm comm, int count, const int sizes[], const int periods[], int *rank),
     (comm_real(comm), count, sizes, periods, rank))
PASS(Graph_map, (MPI_Comm comm, int nodes, const int index[], const int edges[], int *rank),
     (comm_real(comm), nodes, index, edges, rank))
// clang-format on
