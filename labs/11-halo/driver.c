#include "halo.h"
#include "kit/strip.h"

TASK(rotate)
{
    rotate(in_array(double, "block"), in_int("n"), comm);
}

TASK(exchange_halo)
{
    exchange_halo(in_array(double, "strip"), in_int("rows"), in_int("width"), comm);
}

TASK(play_life)
{
    const int width = in_int("width");
    unsigned char *strip = in_strip(unsigned char, "strip", width);
    play_life(strip, in_strip_rows(width), width, in_int("generations"), comm);
    put_strip(strip, width);
}
