// One collective of each shape.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int out[64], in[64], one, counts[64], offsets[64];
    for (int peer = 0; peer < size; peer++) {
        out[peer] = 10 * (rank + 1) + peer;
        counts[peer] = peer % 2;
        offsets[peer] = peer;
    }
    MPI_Scatter(out, 1, MPI_INT, &one, 1, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Alltoall(out, 1, MPI_INT, in, 1, MPI_INT, MPI_COMM_WORLD);
    MPI_Allreduce(&one, in, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Scan(&one, in, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    MPI_Gatherv(&one, rank % 2, MPI_INT, in, counts, offsets, MPI_INT, size - 1, MPI_COMM_WORLD);
    MPI_Comm half, ring;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
    MPI_Allgather(out, 2, MPI_INT, in, 2, MPI_INT, half);
    MPI_Cart_create(MPI_COMM_WORLD, 1, &size, (int[]){1}, 0, &ring);
    MPI_Neighbor_alltoall(out, 1, MPI_INT, in, 1, MPI_INT, ring);
    MPI_Comm_free(&half);
    MPI_Comm_free(&ring);
    MPI_Finalize();
    return 0;
}
