// A small program for trying your functions by hand: make run N=4
// Until they are repaired it hangs, and Ctrl-C ends it.
#include "deadlock.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    int block = 100 + rank, backup = -1;
    swap_backups(&block, &backup, 1, MPI_COMM_WORLD);
    rotate(&block, 1, 1, MPI_COMM_WORLD);
    const double temperature = smooth(3.0 * rank, 0, MPI_COMM_WORLD);

    int *owes = calloc(size, sizeof *owes), *is_owed = calloc(size, sizeof *is_owed);
    for (int other = 0; other < size; other++)
        owes[other] = 10 * rank + other;
    settle_debts(owes, is_owed, MPI_COMM_WORLD);
    printf("rank %d: backup %d, block %d, temperature %g, owed %d by the last rank\n", rank, backup,
           block, temperature, is_owed[size - 1]);

    free(owes);
    free(is_owed);
    MPI_Finalize();
    return 0;
}
