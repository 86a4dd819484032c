// A small program for trying your functions by hand: make run N=4
#include "nonblocking_modes.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FRAMES = 5,
    WINDOW = 2
};

static int rank;

static void compose(int *draft, int to)
{
    *draft = 10 * rank + to;
}

static void render(int *pixels, int frame)
{
    *pixels = 100 + frame;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    const int right = (rank + 1) % size;

    int draft, *inbox = calloc(size, sizeof *inbox), slots[WINDOW], film[FRAMES] = {0};
    swap_letters(&draft, inbox, 1, compose, MPI_COMM_WORLD);
    if (size > 1)
        stream_frames(slots, film, FRAMES, 1, WINDOW, render, MPI_COMM_WORLD);

    const double table[] = {rank + 0.25, rank + 0.75};
    int *wanted = calloc(size, sizeof *wanted);
    double *fetched = calloc(size, sizeof *fetched);
    wanted[right] = 1;
    fetch_rows(table, wanted, fetched, 1, MPI_COMM_WORLD);
    printf("rank %d: last frame %d; from rank %d, letter %d and row %g\n", rank, film[FRAMES - 1],
           right, inbox[right], fetched[right]);

    free(inbox);
    free(wanted);
    free(fetched);
    MPI_Finalize();
    return 0;
}
