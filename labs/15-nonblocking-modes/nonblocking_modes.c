#include "nonblocking_modes.h"

#include <stdlib.h>
#include <string.h>

void swap_letters(int *draft, int *inbox, int n, Compose *compose, MPI_Comm comm)
{
    // TODO: attach a buffer, send every letter from the one draft, and then receive.
}

void stream_frames(int *slots, int *film, int frames, int n, int window, Render *render,
                   MPI_Comm comm)
{
    // TODO: rank 0 keeps up to `window` synchronous sends pending. Rank 1 receives.
}

void fetch_rows(const double *table, const int *wanted, double *fetched, int width, MPI_Comm comm)
{
    // TODO: ask every other rank for a row, and answer their questions with ready sends.
}
