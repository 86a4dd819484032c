#include <mpi.h>
int main(void) {
    int rank, whole = 3;
    float price = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0)
        MPI_Send(&whole, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
    else
        MPI_Recv(&price, 1, MPI_FLOAT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Finalize();
}
