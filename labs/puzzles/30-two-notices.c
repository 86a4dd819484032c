#include <mpi.h>
int main(void) {
    int rank, a = 1, b = 2;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        MPI_Bcast(&a, 1, MPI_INT, 0, MPI_COMM_WORLD);
        MPI_Bcast(&b, 1, MPI_INT, 1, MPI_COMM_WORLD);
    } else {
        MPI_Bcast(&b, 1, MPI_INT, 1, MPI_COMM_WORLD);
        MPI_Bcast(&a, 1, MPI_INT, 0, MPI_COMM_WORLD);
    }
    MPI_Finalize();
}
