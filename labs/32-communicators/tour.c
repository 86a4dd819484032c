// A grid, its rows, and the five neighbourhood collectives: mpirun -n 6 ./tour
#include <mpi.h>
#include <stdio.h>

enum {
    SIDES = 4, // up, down, left and right
    NOTHING = -1
};

static int rank, shown; // only one rank prints

static void show(const char *what, const int *values, int count)
{
    if (rank != shown)
        return;
    printf("%-24s", what);
    for (int i = 0; i < count; i++)
        values[i] == NOTHING ? printf("   .") : printf("%4d", values[i]);
    printf("\n");
}

// The same block goes to every neighbour.
static void gathers(MPI_Comm grid)
{
    int neighbours[SIDES] = {NOTHING, NOTHING, NOTHING, NOTHING};
    MPI_Neighbor_allgather(&rank, 1, MPI_INT, neighbours, 1, MPI_INT, grid);
    show("MPI_Neighbor_allgather", neighbours, SIDES);

    // Odd ranks send their number twice.
    const int out[] = {rank, rank};
    int in[2 * SIDES], counts[SIDES], starts[SIDES], total = 0;
    for (int side = 0; side < SIDES; side++) {
        counts[side] = neighbours[side] == NOTHING ? 0 : 1 + neighbours[side] % 2;
        starts[side] = total;
        total += counts[side];
    }
    MPI_Neighbor_allgatherv(out, 1 + rank % 2, MPI_INT, in, counts, starts, MPI_INT, grid);
    show("MPI_Neighbor_allgatherv", in, total);
}

// Each neighbour gets its own block: ten times the sender's rank, plus the side it leaves by.
static void exchanges(MPI_Comm grid)
{
    const int out[SIDES] = {10 * rank, 10 * rank + 1, 10 * rank + 2, 10 * rank + 3};
    int in[SIDES] = {NOTHING, NOTHING, NOTHING, NOTHING};
    MPI_Neighbor_alltoall(out, 1, MPI_INT, in, 1, MPI_INT, grid);
    show("MPI_Neighbor_alltoall", in, SIDES);

    // Only sideways.
    const int counts[SIDES] = {0, 0, 1, 1}, starts[SIDES] = {0, 1, 2, 3};
    in[0] = in[1] = NOTHING;
    MPI_Neighbor_alltoallv(out, counts, starts, MPI_INT, in, counts, starts, MPI_INT, grid);
    show("MPI_Neighbor_alltoallv", in, SIDES);
}

// A whole halo exchange in one call: the rows and columns at the edges of a 2 by 2 tile go out,
// each as its own datatype. These displacements are in bytes.
static void halos(MPI_Comm grid)
{
    MPI_Datatype row, column;
    MPI_Type_contiguous(2, MPI_INT, &row);
    MPI_Type_vector(2, 1, 2, MPI_INT, &column);
    MPI_Type_commit(&row);
    MPI_Type_commit(&column);

    const int tile[] = {10 * rank, 10 * rank + 1, 10 * rank + 2, 10 * rank + 3};
    const int ones[SIDES] = {1, 1, 1, 1};
    const MPI_Aint cell = sizeof *tile;
    const MPI_Aint edges[SIDES] = {0, 2 * cell, 0, cell};
    const MPI_Aint slots[SIDES] = {0, 2 * cell, 4 * cell, 6 * cell};
    const MPI_Datatype out_types[SIDES] = {row, row, column, column};
    const MPI_Datatype in_types[SIDES] = {row, row, row, row};
    int halo[2 * SIDES];
    for (int i = 0; i < 2 * SIDES; i++)
        halo[i] = NOTHING;
    MPI_Neighbor_alltoallw(tile, ones, edges, out_types, halo, ones, slots, in_types, grid);
    show("MPI_Neighbor_alltoallw", halo, 2 * SIDES);
    MPI_Type_free(&row);
    MPI_Type_free(&column);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int size, dims[2] = {0, 0}; // a 0 is for MPI_Dims_create to choose
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Dims_create(size, 2, dims);
    MPI_Comm grid, row;
    MPI_Cart_create(MPI_COMM_WORLD, 2, dims, (const int[]){0, 0}, 1, &grid);
    MPI_Comm_rank(grid, &rank); // it was free to reorder, so ask the grid
    shown = size / 2;

    int coords[2], above_and_below[2], row_sum;
    MPI_Cart_coords(grid, rank, 2, coords);
    MPI_Cart_shift(grid, 0, 1, &above_and_below[0], &above_and_below[1]);
    for (int i = 0; i < 2; i++)
        if (above_and_below[i] == MPI_PROC_NULL)
            above_and_below[i] = NOTHING;
    MPI_Cart_sub(grid, (const int[]){0, 1}, &row); // keeps dimension 1: a communicator a row
    MPI_Allreduce(&rank, &row_sum, 1, MPI_INT, MPI_SUM, row);

    show("As seen by rank", &rank, 1);
    show("MPI_Dims_create", dims, 2);
    show("MPI_Cart_coords", coords, 2);
    show("MPI_Cart_shift", above_and_below, 2);
    show("Sum of its row's ranks", &row_sum, 1);
    gathers(grid);
    exchanges(grid);
    halos(grid);

    MPI_Comm_free(&row);
    MPI_Comm_free(&grid);
    MPI_Finalize();
    return 0;
}
