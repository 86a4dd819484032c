#include <mpi.h>
#include <stdio.h>
int counter = 0;
int main(void) {
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    counter++;
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d\n", counter);
    MPI_Finalize();
}
