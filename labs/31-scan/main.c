// A small program for trying your functions by hand: make run N=4
#include "scan.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    const int page = last_page(10 + rank, MPI_COMM_WORLD);
    long amounts[] = {100, -30};
    running_balance(amounts, 2, MPI_COMM_WORLD);
    int values[] = {rank, rank + 1, rank + 2};
    const Kept kept = keep_above(values, 3, 2, MPI_COMM_WORLD);
    int readings[] = {GAP, rank % 3 == 0 ? 20 - rank : GAP};
    fill_gaps(readings, 2, MPI_COMM_WORLD);
    printf("rank %d: page %d, balances %ld %ld, keeps %d from %d of %d, readings %d %d\n", rank,
           page, amounts[0], amounts[1], kept.count, kept.offset, kept.total, readings[0],
           readings[1]);

    MPI_Finalize();
    return 0;
}
