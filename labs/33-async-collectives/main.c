// A small program for trying your functions by hand: make run N=4
#include "async_collectives.h"

#include <stdio.h>

static int rank;

static void chore(void)
{
    printf("rank %d does its chore\n", rank);
}

static void show(const int *frame)
{
    printf("rank %d shows %d %d\n", rank, frame[0], frame[1]);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    int sum = rank;
    sum_during(&sum, 1, chore, MPI_COMM_WORLD);
    const int film[] = {1, 2, 3, 4};
    play_film(rank == 0 ? film : NULL, 2, 2, show, 0, MPI_COMM_WORLD);
    const double price = settle(100, 50, 20, MPI_COMM_WORLD);

    // Rank 0 writes to the last rank, and nobody else writes at all.
    const int letter = 42, address = size - 1;
    int inbox[size];
    inbox[0] = 0;
    deliver(&letter, &address, rank == 0, inbox, MPI_COMM_WORLD);
    printf("rank %d: sum %d, price %.2f, from rank 0: %d\n", rank, sum, price, inbox[0]);

    MPI_Finalize();
    return 0;
}
