// A communicator says who takes part, and a grid says who is next to whom.
// Cost: making one is collective. A neighbourhood exchange is four messages a rank, whatever p is.
#include "communicators.h"

Standing team_standing(int team, int time, MPI_Comm comm)
{
    Standing standing = {0, 0};
    MPI_Comm runners;
    MPI_Comm_split(comm, team == SPECTATOR ? MPI_UNDEFINED : team, time, &runners);
    if (runners == MPI_COMM_NULL)
        return standing;

    int faster;
    MPI_Comm_rank(runners, &faster);
    standing.place = faster + 1;
    MPI_Allreduce(&time, &standing.total, 1, MPI_INT, MPI_SUM, runners);
    MPI_Comm_free(&runners);
    return standing;
}

int swap_with_mirror(int value, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int mirror = size - 1 - rank;

    MPI_Comm own;
    MPI_Comm_dup(comm, &own);
    MPI_Sendrecv_replace(&value, 1, MPI_INT, mirror, 0, mirror, 0, own, MPI_STATUS_IGNORE);
    MPI_Comm_free(&own);
    return value;
}

double blur(double brightness, int rows, int columns, MPI_Comm comm)
{
    const int dims[] = {rows, columns}, periods[] = {0, 0};
    MPI_Comm grid;
    MPI_Cart_create(comm, 2, dims, periods, 0, &grid);
    double around[SIDES] = {-1, -1, -1, -1}; // stays so where there is no neighbour
    MPI_Neighbor_allgather(&brightness, 1, MPI_DOUBLE, around, 1, MPI_DOUBLE, grid);
    MPI_Comm_free(&grid);

    double sum = brightness;
    int pixels = 1;
    for (int side = 0; side < SIDES; side++)
        if (around[side] >= 0) {
            sum += around[side];
            pixels++;
        }
    return sum / pixels;
}

// Lays the blocks end to end, and returns their total length.
static int lay_out(const int counts[SIDES], int starts[SIDES])
{
    int total = 0;
    for (int side = 0; side < SIDES; side++) {
        starts[side] = total;
        total += counts[side];
    }
    return total;
}

int migrate(const int *leaving, const int counts[SIDES], int *arriving, MPI_Comm grid)
{
    int incoming[SIDES] = {0};
    MPI_Neighbor_alltoall(counts, 1, MPI_INT, incoming, 1, MPI_INT, grid);

    int out_starts[SIDES], in_starts[SIDES];
    lay_out(counts, out_starts);
    const int arrivals = lay_out(incoming, in_starts);
    MPI_Neighbor_alltoallv(leaving, counts, out_starts, MPI_INT, arriving, incoming, in_starts,
                           MPI_INT, grid);
    return arrivals;
}
