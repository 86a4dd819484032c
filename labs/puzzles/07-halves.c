#include <mpi.h>
int main(void) {
    int rank, values[8] = {0};
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        MPI_Send(values, 8, MPI_INT, 1, 0, world);
    } else {
        MPI_Recv(values, 4, MPI_INT, 0, 0, world, MPI_STATUS_IGNORE);
        MPI_Recv(values + 4, 4, MPI_INT, 0, 0, world, MPI_STATUS_IGNORE);
    }
    MPI_Finalize();
}
