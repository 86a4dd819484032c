#include <mpi.h>
int main(void) {
    int rank, got;
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank > 0) {
        MPI_Ssend(&rank, 1, MPI_INT, 0, 0, world);
    } else {
        MPI_Recv(&got, 1, MPI_INT, MPI_ANY_SOURCE, 0, world, MPI_STATUS_IGNORE);
        MPI_Recv(&got, 1, MPI_INT, 2, 0, world, MPI_STATUS_IGNORE);
    }
    MPI_Finalize();
}
