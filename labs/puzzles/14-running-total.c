#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, total = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int mine = rank + 1;
    MPI_Scan(&mine, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 2)
        printf("%d\n", total);
    MPI_Finalize();
}
