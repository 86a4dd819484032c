#include "buffered_send.h"

#include <stdlib.h>

void post_bulletin(double *news, int n, int root, MPI_Comm comm)
{
    // TODO: on the root, measure, attach, send and detach. Elsewhere, receive.
}

int trade_particles(const double *to_left, int n_left, const double *to_right, int n_right,
                    double *arrivals, int room, MPI_Comm comm)
{
    // TODO: send both ways, and only then receive from both sides.
    return 0;
}

void stream_frames(Camera *shoot, int *film, int frames, int n, int window, MPI_Comm comm)
{
    // TODO: get all the frames through a buffer that holds only `window` of them.
}
