// A small program for trying your functions by hand: make run N=4
// Run it several times: a race may show in one run and not in the next.
#include "ordering.h"

#include <stdio.h>
#include <stdlib.h>

static void show(int rank, const char *label, const int *values, int n)
{
    if (rank != 0)
        return;
    printf("%s:", label);
    for (int index = 0; index < n; index++)
        printf(" %d", values[index]);
    printf("\n");
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int *results = calloc(size + 2, sizeof *results);

    // Each function gets a copy of the communicator, so that their messages cannot mix.
    MPI_Comm comms[3];
    for (int index = 0; index < 3; index++)
        MPI_Comm_dup(MPI_COMM_WORLD, &comms[index]);

    collect_scores(10 * rank, results, comms[0]);
    show(rank, "scores", results, size);

    daily_totals((const int[]){1, 100, 10000}, results, 3, comms[1]);
    show(rank, "totals", results, 3);

    track_parcel(rank < size - 1 ? rank + 1 : MPI_PROC_NULL, rank > 1 ? rank - 1 : MPI_PROC_NULL,
                 results, comms[2]);
    show(rank, "route", results, size - 1);

    for (int index = 0; index < 3; index++)
        MPI_Comm_free(&comms[index]);
    free(results);
    MPI_Finalize();
    return 0;
}
