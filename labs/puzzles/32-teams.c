#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, place;
    MPI_Comm team;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &team);
    MPI_Comm_rank(team, &place);
    if (rank == 0)
        printf("%d\n", place);
    MPI_Comm_free(&team);
    MPI_Finalize();
}
