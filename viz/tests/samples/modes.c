// Each way of sending, from rank 0 to rank 1.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int data[3] = {7, 8, 9};
    char buffer[400];
    void *detached;
    MPI_Request request;
    if (rank == 0) {
        MPI_Buffer_attach(buffer, sizeof buffer);
        MPI_Bsend(data, 3, MPI_INT, 1, 1, MPI_COMM_WORLD);
        MPI_Bsend(data, 3, MPI_INT, 1, 1, MPI_COMM_WORLD);
        MPI_Ssend(data, 1, MPI_INT, 1, 2, MPI_COMM_WORLD);
        MPI_Ssend(data, 2, MPI_INT, 1, 3, MPI_COMM_WORLD);
        MPI_Buffer_detach(&detached, &size);
        MPI_Send_init(data, 1, MPI_INT, 1, 4, MPI_COMM_WORLD, &request);
        MPI_Barrier(MPI_COMM_WORLD);
        MPI_Start(&request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        MPI_Request_free(&request);
    } else {
        int last;
        MPI_Irecv(&last, 1, MPI_INT, 0, 4, MPI_COMM_WORLD, &request);
        MPI_Recv(data, 1, MPI_INT, 0, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Recv(data, 3, MPI_INT, 0, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Recv(data, 3, MPI_INT, 0, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Recv(data, 2, MPI_INT, 0, 3, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Barrier(MPI_COMM_WORLD);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    MPI_Finalize();
    return 0;
}
