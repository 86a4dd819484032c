#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, theirs;
    MPI_Request request;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int peer = 1 - rank;
    MPI_Irecv(&theirs, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, &request);
    MPI_Send(&rank, 1, MPI_INT, peer, 0, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    printf("%d\n", theirs);
    MPI_Finalize();
}
