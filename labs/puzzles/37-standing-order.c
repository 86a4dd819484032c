#include <mpi.h>
#include <stdio.h>
int main(void) {
    int value = 1, got;
    MPI_Request request;
    MPI_Init(NULL, NULL);
    MPI_Send_init(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
    value = 2;
    MPI_Start(&request);
    MPI_Recv(&got, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    value = 3;
    MPI_Request_free(&request);
    printf("%d\n", got);
    MPI_Finalize();
}
