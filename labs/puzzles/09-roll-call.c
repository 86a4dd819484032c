#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, got;
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank > 0)
        MPI_Send(&rank, 1, MPI_INT, 0, 0, world);
    for (int i = 0; rank == 0 && i < 2; i++) {
        MPI_Recv(&got, 1, MPI_INT, MPI_ANY_SOURCE, 0, world, MPI_STATUS_IGNORE);
        printf("%d\n", got);
    }
    MPI_Finalize();
}
