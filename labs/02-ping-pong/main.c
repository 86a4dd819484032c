// A small program for trying your functions by hand: make run N=2
#include "ping_pong.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int value = rank == 0 ? 42 : -1;
    hand_over(&value, 0, 1, MPI_COMM_WORLD);
    printf("rank %d: value = %d\n", rank, value);

    double values[] = {1.5, 2, 3};
    square_remotely(rank == 0 ? values : NULL, 3, MPI_COMM_WORLD);
    if (rank == 0)
        printf("rank 0: squares = %g %g %g\n", values[0], values[1], values[2]);

    printf("rank %d: ball = %d\n", rank, rally(rank == 0 ? 1 : 10, 5, MPI_COMM_WORLD));

    MPI_Finalize();
    return 0;
}
