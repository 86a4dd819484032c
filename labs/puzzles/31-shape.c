#include <mpi.h>
#include <stdio.h>
int main(void) {
    int grid[3][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, got[3];
    MPI_Datatype shape;
    MPI_Init(NULL, NULL);
    MPI_Type_vector(3, 1, 3, MPI_INT, &shape);
    MPI_Type_commit(&shape);
    MPI_Sendrecv(&grid[0][1], 1, shape, 0, 0, got, 3, MPI_INT, 0, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    printf("%d %d %d\n", got[0], got[1], got[2]);
    MPI_Type_free(&shape);
    MPI_Finalize();
}
