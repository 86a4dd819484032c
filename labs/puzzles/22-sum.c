#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int total = rank;
    MPI_Allreduce(&total, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("%d\n", total);
    MPI_Finalize();
}
