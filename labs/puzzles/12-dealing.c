#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, deck[6] = {1, 2, 3, 4, 5, 6}, hand[2] = {0};
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Scatter(deck, 2, MPI_INT, hand, 2, MPI_INT, 0, MPI_COMM_WORLD);
    if (rank == 1)
        printf("%d %d\n", hand[0], hand[1]);
    MPI_Finalize();
}
