// Usage: traffic CALLS. Makes that many MPI calls over all ranks, in a mix of kinds, and prints the
// nanoseconds that one took on rank 0.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int rank, size;
    double out[4] = {0}, in[4], sum;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    const int right = (rank + 1) % size, left = (rank + size - 1) % size;
    const long rounds = atol(argv[1]) / size / 7;
    const double start = MPI_Wtime();
    for (long round = 0; round < rounds; round++) {
        MPI_Request requests[2];
        MPI_Irecv(in, 4, MPI_DOUBLE, left, 0, MPI_COMM_WORLD, &requests[0]);
        MPI_Isend(out, 4, MPI_DOUBLE, right, 0, MPI_COMM_WORLD, &requests[1]);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
        MPI_Irecv(in, 4, MPI_DOUBLE, right, 1, MPI_COMM_WORLD, &requests[0]);
        MPI_Send(out, 4, MPI_DOUBLE, left, 1, MPI_COMM_WORLD);
        MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
        MPI_Allreduce(in, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
    if (rank == 0)
        printf("%.0f\n", (MPI_Wtime() - start) * 1e9 / (7.0 * rounds));
    return MPI_Finalize();
}
