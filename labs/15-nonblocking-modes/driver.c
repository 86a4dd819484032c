#include "kit/driver.h"
#include "nonblocking_modes.h"

#include <string.h>

// A letter or a frame: the judge gives them all, one after another.
static void produce(int *destination, int which)
{
    const int n = in_int("n");
    if (which >= 0 && (which + 1) * n <= in_count("contents"))
        memcpy(destination, in_array(int, "contents") + which * n, n * sizeof *destination);
}

TASK(swap_letters)
{
    const int n = in_int("n");
    swap_letters(out_array(int, "draft", n), in_array(int, "inbox"), n, produce, comm);
}

TASK(stream_frames)
{
    const int frames = in_int("frames"), n = in_int("n"), window = in_int("window");
    stream_frames(rank == 0 ? out_array(int, "slots", window *n) : NULL,
                  rank == 1 ? out_array(int, "film", frames *n) : NULL, frames, n, window, produce,
                  comm);
}

TASK(fetch_rows)
{
    const int width = in_int("width");
    fetch_rows(in_array(double, "table"), in_array(int, "wanted"),
               out_array(double, "fetched", p *width), width, comm);
}
