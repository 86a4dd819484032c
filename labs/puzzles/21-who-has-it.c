#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, first, second;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Allreduce(&rank, &first, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Reduce(&first, &second, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d %d\n", first, second);
    MPI_Finalize();
}
