#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, x = 0, any = MPI_ANY_SOURCE;
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) MPI_Bcast(&x, 1, MPI_INT, 0, world);
    if (rank != 1) MPI_Send(&rank, 1, MPI_INT, 1, 0, world);
    if (rank == 2) MPI_Bcast(&x, 1, MPI_INT, 0, world);
    if (rank == 1) {
        MPI_Recv(&x, 1, MPI_INT, any, 0, world, MPI_STATUS_IGNORE);
        printf("%d came first\n", x);
        MPI_Bcast(&x, 1, MPI_INT, 0, world);
        MPI_Recv(&x, 1, MPI_INT, any, 0, world, MPI_STATUS_IGNORE);
    }
    MPI_Finalize();
}
