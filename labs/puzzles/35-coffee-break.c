#include <mpi.h>
#include <stdio.h>
#include <unistd.h>
int main(void) {
    int rank, n = 200000, data[200000] = {0};
    MPI_Request request;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    double start = MPI_Wtime();
    if (rank == 0) {
        MPI_Isend(data, n, MPI_INT, 1, 0, MPI_COMM_WORLD, &request);
        usleep(200000);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    } else
        MPI_Recv(data, n, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    printf("%.1f s\n", MPI_Wtime() - start);
    MPI_Finalize();
}
