// A small program for trying your functions by hand: make run N=3
#include "uneven_blocks.h"

#include <stdio.h>

static bool is_prime(int number)
{
    for (int divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return number > 1;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int values[] = {10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20};
    const int primes = keep_matches(rank == 0 ? values : NULL, 11, is_prime, 0, MPI_COMM_WORLD);
    for (int i = 0; i < primes; i++)
        printf("%d is prime\n", values[i]);

    MPI_Finalize();
    return 0;
}
