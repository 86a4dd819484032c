#include "kit/driver.h"
#include "async_collectives.h"
#include "kit/work.h"

#include <string.h>

static struct {
    int *screen; // every frame that was shown
    int frames, pixels, shown;
} cinema;

static void chore(void)
{
    lab_work(1);
}

static void show(const int *frame)
{
    if (cinema.shown < cinema.frames)
        memcpy(cinema.screen + (long)cinema.shown * cinema.pixels, frame,
               cinema.pixels * sizeof *frame);
    cinema.shown++;
    lab_work(1);
}

TASK(sum_during)
{
    sum_during(in_array(int, "values"), in_int("n"), chore, comm);
}

TASK(play_film)
{
    cinema.frames = in_int("frames");
    cinema.pixels = in_int("pixels");
    cinema.shown = 0;
    cinema.screen = out_array(int, "pixels shown", (long)cinema.frames *cinema.pixels);
    play_film(in_array(int, "film"), cinema.frames, cinema.pixels, show, in_int("root"), comm);
    put_value("frames shown", cinema.shown);
}

TASK(settle)
{
    put_value("price", settle(in_double("budget"), in_double("supply"), in_int("steps"), comm));
}

TASK(deliver)
{
    deliver(in_array(int, "letters"), in_array(int, "addresses"), in_count("addresses"),
            in_array(int, "inbox"), comm);
}
