// A small program for trying your functions by hand: make run N=4
#include "synchronous_send.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    int products[2] = {0};
    assemble((const int[]){100, 200}, products, 2, rank, MPI_COMM_WORLD);
    if (rank == size - 1)
        printf("products: %d %d\n", products[0], products[1]);

    if (size > 1) {
        printf("rank %d: dispatch gives %d\n", rank,
               dispatch(rank == 1 ? 221 : 0, 1, MPI_COMM_WORLD));
        int file[5] = {0};
        for (int chunk = 0; rank == 0 && chunk < 5; chunk++)
            file[chunk] = 10 + chunk;
        upload(file, 5, 1, 2, MPI_COMM_WORLD);
        if (rank == 1)
            printf("the file runs from %d to %d\n", file[0], file[4]);
    }

    MPI_Finalize();
    return 0;
}
