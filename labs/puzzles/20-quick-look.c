#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, theirs = -1;
    MPI_Request request;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int peer = 1 - rank;
    MPI_Irecv(&theirs, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, &request);
    MPI_Ssend(&rank, 1, MPI_INT, peer, 0, MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
    printf("%d\n", theirs);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Finalize();
}
