// A small program for trying your functions by hand: make run N=4 ARGS=10
// Then try ARGS=100000. An unsafe function hangs, and Ctrl-C ends it.
#include "standard_send.h"

#include <stdio.h>
#include <stdlib.h>

static int square(int job)
{
    return job * job;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    const long wanted = argc > 1 ? strtol(argv[1], NULL, 10) : 10;
    const int n = wanted > 0 && wanted <= 1000000 ? (int)wanted : 10;
    int *in = calloc((size_t)size * n, sizeof *in), *out = calloc(n, sizeof *out);
    for (int index = 0; index < size * n; index++)
        in[index] = 2 + rank;

    deal(in, out, n, 0, MPI_COMM_WORLD);
    printf("rank %d was dealt a %d\n", rank, out[0]);
    migrate(in, out, n, size - 1 - rank, size - 1 - rank, MPI_COMM_WORLD);
    printf("rank %d took over a %d\n", rank, out[0]);
    if (size > 1) {
        const int total = invoice(in, in, n, MPI_COMM_WORLD);
        farm_out(in, out, n, square, MPI_COMM_WORLD);
        if (rank == 0)
            printf("the invoice comes to %d, and the last answer is %d\n", total, out[n - 1]);
    }

    free(in);
    free(out);
    MPI_Finalize();
    return 0;
}
