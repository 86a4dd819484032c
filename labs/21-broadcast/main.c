// A small program for trying your functions by hand: make run N=4
// It hangs until share_seed is repaired; Ctrl-C ends it.
#include "broadcast.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int seed = rank == 0 ? 42 : -1;
    share_seed(&seed, 0, MPI_COMM_WORLD);
    char *name = share_text(rank == 0 ? "planets.txt" : NULL, 0, MPI_COMM_WORLD);
    printf("rank %d: seed %d, file %s\n", rank, seed, name ? name : "unknown");
    free(name);

    MPI_Finalize();
    return 0;
}
