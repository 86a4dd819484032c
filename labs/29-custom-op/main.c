// A small program for trying your functions by hand: make run N=4
#include "custom_op.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int values[] = {6 * (rank + 2), 35 * (rank + 2)};
    common_divisors(values, 2, MPI_COMM_WORLD);
    const Change year[] = {{1.05, 0}, {1, -2}}; // interest, then a fee
    const double balance = final_balance(100, year, 2, MPI_COMM_WORLD);
    const int rain[] = {0, rank % 2 == 0 ? 7 : 0, 0};
    const int drought = longest_drought(rain, 3, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("divisors %d and %d, balance %.2f, drought %d\n", values[0], values[1], balance,
               drought);

    MPI_Finalize();
    return 0;
}
