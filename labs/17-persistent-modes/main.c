// A small program for trying your functions by hand: make run N=4
#include "persistent_modes.h"

#include <stdio.h>

static void confirm(int index)
{
    printf("everyone is receiving version number %d\n", index);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    int versions[] = {rank == 0 ? 41 : 0, rank == 0 ? 42 : 0};
    roll_out(versions, 2, confirm, MPI_COMM_WORLD);
    double load = 100 * rank, field = rank % 2 ? 10 : 30;
    conveyor(&load, 1, size, MPI_COMM_WORLD);
    const int partner = rank % 2 ? rank - 1 : rank + 1;
    if (partner < size)
        couple(&field, 1, 5, partner, MPI_COMM_WORLD);
    printf("rank %d: version %d, load %.2f, field %.2f\n", rank, versions[1], load, field);

    MPI_Finalize();
    return 0;
}
