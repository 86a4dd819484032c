// A small program for trying your functions by hand: make run N=4
// Open MPI does not notice a ready send that comes too early. Only `mpilab check` will.
#include "ready_send.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    const int table[] = {10, 20, 30};
    int row = 0, *picture = calloc(size, sizeof *picture);
    look_up(table, rank % 3, &row, 1, 0, MPI_COMM_WORLD);
    collect_tiles(&row, picture, 1, MPI_COMM_WORLD);
    for (int other = 1; rank == 0 && other < size; other++)
        printf("rank %d looked up %d\n", other, picture[other]);
    if (size > 1)
        printf("rank %d last saw the token %d\n", rank, relay(rank + 1, 3, MPI_COMM_WORLD));

    free(picture);
    MPI_Finalize();
    return 0;
}
