#include "halo.h"
#include "life.h"

#include <stdlib.h>
#include <string.h>

void rotate(double *block, int n, MPI_Comm comm)
{
    // TODO: send block to the right, and end up with the left neighbour's values in it.
}

void exchange_halo(double *strip, int rows, int width, MPI_Comm comm)
{
    // TODO: start the receives and the sends, and then wait for them all.
}

void play_life(unsigned char *strip, int rows, int width, int generations, MPI_Comm comm)
{
    // TODO: for each generation, fill the ghost rows and call life_step.
}
