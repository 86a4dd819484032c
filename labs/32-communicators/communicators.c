#include "communicators.h"

Standing team_standing(int team, int time, MPI_Comm comm)
{
    Standing standing = {0, 0};
    // TODO: make a communicator for each team, in order of time.
    return standing;
}

int swap_with_mirror(int value, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int mirror = size - 1 - rank;

    // TODO: a receive that the caller has posted on comm can take this message.
    MPI_Sendrecv_replace(&value, 1, MPI_INT, mirror, 0, mirror, 0, comm, MPI_STATUS_IGNORE);
    return value;
}

double blur(double brightness, int rows, int columns, MPI_Comm comm)
{
    // TODO: make a grid, and average this pixel with the neighbours that it has.
    return brightness;
}

int migrate(const int *leaving, const int counts[SIDES], int *arriving, MPI_Comm grid)
{
    // TODO: tell each neighbour how many particles to expect, and then send them.
    return 0;
}
