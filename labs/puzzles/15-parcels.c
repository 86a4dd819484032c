#include <mpi.h>
int main(void) {
    static int mine[100000], theirs[100000];
    int rank, n = 100000;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int peer = 1 - rank;
    MPI_Send(mine, n, MPI_INT, peer, 0, MPI_COMM_WORLD);
    MPI_Recv(theirs, n, MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Finalize();
}
