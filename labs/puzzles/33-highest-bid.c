#include <mpi.h>
#include <stdio.h>
int main(void) {
    int rank, bids[4] = {4, 9, 2, 9};
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    struct { int value, rank; } mine = {bids[rank], rank}, best;
    MPI_Reduce(&mine, &best, 1, MPI_2INT, MPI_MAXLOC, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d %d\n", best.value, best.rank);
    MPI_Finalize();
}
