// Rank 1 crashes, with escape codes and markup in its output and its source.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int token = 1, *nowhere = argc > 9 ? &token : NULL;
    printf("\033]0;hijacked\a\033[2J<b>&caf\xe9\n");
    fflush(stdout);
    if (rank == 1)
        *nowhere = token; // [31m</text><script>& café
    MPI_Recv(&token, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Finalize();
    return 0;
}
