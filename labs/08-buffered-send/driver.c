#include "kit/driver.h"
#include "buffered_send.h"

#include <stddef.h>

TASK(post_bulletin)
{
    const int n = in_int("n"), root = in_int("root");
    post_bulletin(rank == root ? in_array(double, "news") : out_array(double, "news", n), n, root,
                  comm);
}

TASK(trade_particles)
{
    const int room = in_int("room");
    put_value("count", trade_particles(in_array(double, "to_left"), in_count("to_left"),
                                       in_array(double, "to_right"), in_count("to_right"),
                                       out_array(double, "arrivals", room), room, comm));
}

static const int *scene; // only rank 0 has it
static int pixels;

static void shoot(int k, int *frame)
{
    for (int pixel = 0; pixel < pixels; pixel++)
        frame[pixel] = scene ? scene[(ptrdiff_t)k * pixels + pixel] : 0;
}

TASK(stream_frames)
{
    const int frames = in_int("frames");
    scene = in_array(int, "scene");
    pixels = in_int("n");
    stream_frames(shoot, rank == 1 ? out_array(int, "film", (long)frames *pixels) : NULL, frames,
                  pixels, in_int("window"), comm);

    int bytes;
    MPI_Pack_size(pixels, MPI_INT, comm, &bytes);
    put_value("bytes for a frame", bytes + MPI_BSEND_OVERHEAD);
}
