// Functions for the host to run. Above each: its ranks, and the class of its one finding, or none.
// A finding must name a line marked `here`, and hold the text in quotes if there is any.
#include <mpi.h>

#include <assert.h>
#include <mpi-ext.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if OMPI_MAJOR_VERSION < 5
#define MPI_Allreduce_init MPIX_Allreduce_init
#define MPI_Bcast_init MPIX_Bcast_init
#endif

#define CASE(name) \
    static void run_##name(MPI_Comm comm, int rank, int size, int peer); \
    void name(MPI_Comm comm, const void *input, size_t length, int result) { \
        int rank, size; MPI_Comm_rank(comm, &rank); MPI_Comm_size(comm, &size); \
        run_##name(comm, rank, size, rank ^ 1); } \
    static void run_##name(MPI_Comm comm, int rank, int size, int peer)
#define IGNORE MPI_STATUS_IGNORE
#define ANY MPI_ANY_SOURCE
