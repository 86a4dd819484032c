#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, in[3];
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int out[3] = {10 * rank, 10 * rank + 1, 10 * rank + 2};
    MPI_Alltoall(out, 1, MPI_INT, in, 1, MPI_INT, MPI_COMM_WORLD);
    if (rank == 1)
        printf("%d %d %d\n", in[0], in[1], in[2]);
    MPI_Finalize();
}
