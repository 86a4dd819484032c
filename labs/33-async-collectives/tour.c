// All 22 collectives, blocking, non-blocking and persistent: mpirun -n 4 ./tour
// The three forms take the same arguments, and this checks that they give the same results.
#include "persistent.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST = 64, // ranks
    NOTHING = -1,
};

static MPI_Comm line; // every rank, as a grid of one dimension
static int rank, size;
static int out[MOST], in[MOST], expected[MOST];

// For the v and w calls: one int for each rank, with the blocks in reverse order.
static int ones[MOST], places[MOST], byte_places[MOST];
static MPI_Datatype types[MOST];
static const int sides[] = {1, 0};
static const MPI_Aint byte_sides[] = {sizeof(int), 0};

static void refill(void)
{
    for (int i = 0; i < MOST; i++) {
        out[i] = 10 * (rank + 1) + i;
        in[i] = NOTHING;
    }
    if (rank == 0)
        in[0] = 7; // for the broadcast
}

static void finish(const char *name, MPI_Request *request)
{
    MPI_Wait(request, MPI_STATUS_IGNORE);
    const int undefined = rank == 0 && strstr(name, "xscan");
    if (!undefined && memcmp(in, expected, sizeof in) != 0) {
        fprintf(stderr, "%s differs from the blocking call on rank %d\n", name, rank);
        MPI_Abort(line, EXIT_FAILURE);
    }
}

static void show(const char *name)
{
    if (rank != size - 1)
        return;
    printf("%-28s", name);
    for (int i = 0; i < size; i++)
        in[i] == NOTHING ? printf("    .") : printf("%5d", in[i]);
    printf("\n");
}

// The persistent request is started twice, since being used again is what it is for.
#define TOUR(blocking, nonblocking, ...)                       \
    {                                                          \
        MPI_Request request;                                   \
        refill();                                              \
        blocking(__VA_ARGS__);                                 \
        memcpy(expected, in, sizeof in);                       \
        refill();                                              \
        nonblocking(__VA_ARGS__, &request);                    \
        finish(#nonblocking, &request);                        \
        blocking##_init(__VA_ARGS__, MPI_INFO_NULL, &request); \
        for (int again = 0; again < 2; again++) {              \
            refill();                                          \
            MPI_Start(&request);                               \
            finish(#blocking "_init", &request);               \
        }                                                      \
        MPI_Request_free(&request);                            \
        show(#blocking);                                       \
    }

static void with_a_root(int root)
{
    TOUR(MPI_Bcast, MPI_Ibcast, in, 1, MPI_INT, 0, line);
    TOUR(MPI_Scatter, MPI_Iscatter, out, 1, MPI_INT, in, 1, MPI_INT, root, line);
    TOUR(MPI_Scatterv, MPI_Iscatterv, out, ones, places, MPI_INT, in, 1, MPI_INT, root, line);
    TOUR(MPI_Gather, MPI_Igather, out, 1, MPI_INT, in, 1, MPI_INT, root, line);
    TOUR(MPI_Gatherv, MPI_Igatherv, out, 1, MPI_INT, in, ones, places, MPI_INT, root, line);
    TOUR(MPI_Reduce, MPI_Ireduce, out, in, 1, MPI_INT, MPI_SUM, root, line);
}

static void among_all(void)
{
    TOUR(MPI_Barrier, MPI_Ibarrier, line);
    TOUR(MPI_Allgather, MPI_Iallgather, out, 1, MPI_INT, in, 1, MPI_INT, line);
    TOUR(MPI_Allgatherv, MPI_Iallgatherv, out, 1, MPI_INT, in, ones, places, MPI_INT, line);
    TOUR(MPI_Alltoall, MPI_Ialltoall, out, 1, MPI_INT, in, 1, MPI_INT, line);
    TOUR(MPI_Alltoallv, MPI_Ialltoallv, out, ones, places, MPI_INT, in, ones, places, MPI_INT,
         line);
    TOUR(MPI_Alltoallw, MPI_Ialltoallw, out, ones, byte_places, types, in, ones, byte_places, types,
         line);
}

static void reductions(void)
{
    TOUR(MPI_Allreduce, MPI_Iallreduce, out, in, 1, MPI_INT, MPI_SUM, line);
    TOUR(MPI_Reduce_scatter, MPI_Ireduce_scatter, out, in, ones, MPI_INT, MPI_SUM, line);
    TOUR(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, out, in, 1, MPI_INT, MPI_SUM, line);
    TOUR(MPI_Scan, MPI_Iscan, out, in, 1, MPI_INT, MPI_SUM, line);
    TOUR(MPI_Exscan, MPI_Iexscan, out, in, 1, MPI_INT, MPI_SUM, line);
}

static void among_neighbours(void)
{
    TOUR(MPI_Neighbor_allgather, MPI_Ineighbor_allgather, out, 1, MPI_INT, in, 1, MPI_INT, line);
    TOUR(MPI_Neighbor_allgatherv, MPI_Ineighbor_allgatherv, out, 1, MPI_INT, in, ones, sides,
         MPI_INT, line);
    TOUR(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, out, 1, MPI_INT, in, 1, MPI_INT, line);
    TOUR(MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv, out, ones, sides, MPI_INT, in, ones,
         sides, MPI_INT, line);
    TOUR(MPI_Neighbor_alltoallw, MPI_Ineighbor_alltoallw, out, ones, byte_sides, types, in, ones,
         byte_sides, types, line);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size > MOST) {
        fprintf(stderr, "the tour has room for %d ranks\n", MOST);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    const int wraps = 0;
    MPI_Cart_create(MPI_COMM_WORLD, 1, &size, &wraps, 0, &line);
    for (int i = 0; i < MOST; i++) {
        ones[i] = 1;
        places[i] = size - 1 - i;
        byte_places[i] = places[i] * (int)sizeof(int);
        types[i] = MPI_INT;
    }

    if (rank == size - 1)
        printf("Element i on rank r is 10 (r + 1) + i. In all three forms, rank %d gets:\n", rank);
    with_a_root(size - 1);
    among_all();
    reductions();
    among_neighbours();

    MPI_Comm_free(&line);
    MPI_Finalize();
    return 0;
}
