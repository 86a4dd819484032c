#include "kit/driver.h"
#include "communicators.h"

TASK(team_standing)
{
    const Standing standing = team_standing(in_int("team"), in_int("time"), comm);
    put_value("place", standing.place);
    put_value("total", standing.total);
}

// The caller's own message is sent only afterwards, so until then its receive takes any other.
TASK(swap_with_mirror)
{
    int own;
    MPI_Request request;
    MPI_Irecv(&own, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &request);
    put_value("result", swap_with_mirror(in_int("value"), comm));
    MPI_Send(&rank, 1, MPI_INT, rank, 0, comm);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

TASK(blur)
{
    const int columns = in_int("columns");
    put_value("mean", blur(in_double("brightness"), p / columns, columns, comm));
}

TASK(migrate)
{
    const int dims[] = {p / in_int("columns"), in_int("columns")}, periods[] = {0, 0};
    MPI_Comm grid;
    MPI_Cart_create(comm, 2, dims, periods, 0, &grid);
    int *arriving = out_array(int, "arriving", in_int("room"));
    put_value("arrivals",
              migrate(in_array(int, "leaving"), in_array(int, "counts"), arriving, grid));
    MPI_Comm_free(&grid);
}
