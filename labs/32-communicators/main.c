// A small program for trying your functions by hand: make run N=6
#include "communicators.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size, dims[2] = {0, 0}, periods[2] = {0, 0};
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Dims_create(size, 2, dims);

    const Standing standing = team_standing(rank % 2, 100 - rank, MPI_COMM_WORLD);
    const int mirrored = swap_with_mirror(10 * rank, MPI_COMM_WORLD);
    const double pixel = blur(rank == 0 ? 60 : 0, dims[0], dims[1], MPI_COMM_WORLD);

    // One particle moves down from each rank that has a rank below it.
    MPI_Comm grid;
    MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, &grid);
    const int counts[SIDES] = {[DOWN] = rank + dims[1] < size};
    int arriving[SIDES];
    const int arrivals = migrate(&rank, counts, arriving, grid);
    MPI_Comm_free(&grid);

    printf("rank %d: place %d, team total %d, mirror %d, pixel %g, arrivals %d\n", rank,
           standing.place, standing.total, mirrored, pixel, arrivals);
    MPI_Finalize();
    return 0;
}
