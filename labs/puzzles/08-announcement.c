#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, steps = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        steps = 100;
        MPI_Bcast(&steps, 1, MPI_INT, 0, MPI_COMM_WORLD);
    }
    printf("%d\n", steps);
    MPI_Finalize();
}
