#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, a = 10, b = 20;
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        MPI_Send(&a, 1, MPI_INT, 1, 9, world);
        MPI_Send(&b, 1, MPI_INT, 1, 1, world);
    } else {
        MPI_Recv(&a, 1, MPI_INT, 0, MPI_ANY_TAG, world, MPI_STATUS_IGNORE);
        MPI_Recv(&b, 1, MPI_INT, 0, MPI_ANY_TAG, world, MPI_STATUS_IGNORE);
        printf("%d %d\n", a, b);
    }
    MPI_Finalize();
}
