#include <mpi.h>
#include <stdio.h>
int main(void) {
    int wins[2] = {0}, which;
    MPI_Request requests[2];
    MPI_Init(NULL, NULL);
    for (int round = 0; round < 100; round++) {
        for (int i = 0; i < 2; i++)
            MPI_Isend(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD,
                      &requests[i]);
        MPI_Waitany(2, requests, &which, MPI_STATUS_IGNORE);
        wins[which]++;
        MPI_Wait(&requests[1 - which], MPI_STATUS_IGNORE);
    }
    printf("%d and %d\n", wins[0], wins[1]);
    MPI_Finalize();
}
