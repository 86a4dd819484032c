#include <mpi.h>
#include <stdio.h>
int main(void) {
    int one = 1, two = 2, a, b;
    MPI_Request first, second;
    MPI_Init(NULL, NULL);
    MPI_Irecv(&a, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &first);
    MPI_Irecv(&b, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &second);
    MPI_Send(&one, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    MPI_Send(&two, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    MPI_Wait(&second, MPI_STATUS_IGNORE);
    MPI_Wait(&first, MPI_STATUS_IGNORE);
    printf("%d %d\n", a, b);
    MPI_Finalize();
}
