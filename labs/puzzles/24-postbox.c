#include <mpi.h>
int main(void) {
    int rank, theirs, size;
    static char space[1000 + MPI_BSEND_OVERHEAD];
    void *returned;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int peer = 1 - rank;
    MPI_Buffer_attach(space, sizeof space);
    MPI_Bsend(&rank, 1, MPI_INT, peer, 0, MPI_COMM_WORLD);
    MPI_Recv(&theirs, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Buffer_detach(&returned, &size);
    MPI_Finalize();
}
