#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, all[16] = {0};
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Gather(&rank, 1, MPI_INT, all, 4, MPI_INT, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d %d %d %d\n", all[0], all[1], all[2], all[3]);
    MPI_Finalize();
}
