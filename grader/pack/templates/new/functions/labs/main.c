// A small program for trying your function by hand: make run N=4
#include "@STEM@.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const int values[] = {rank, 10};
    printf("rank %d: the total is %d\n", rank, total(values, 2, MPI_COMM_WORLD));
    MPI_Finalize();
    return 0;
}
