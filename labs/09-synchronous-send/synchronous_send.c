#include "synchronous_send.h"

int dispatch(int address, int caller, MPI_Comm comm)
{
    // TODO: write the three roles: caller, dispatcher and crew.
    return 0;
}

void assemble(const int *parts, int *products, int n, int extra, MPI_Comm comm)
{
    // TODO: take a part, add to it, and hand it on; n times.
}

void upload(int *file, int chunks, int n, int window, MPI_Comm comm)
{
    // TODO: send the chunks, and ask for a receipt only where you need one.
}
