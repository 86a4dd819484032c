// For a driver: a rank's rows of a grid, between two ghost rows of zeros.
#pragma once

#include "kit/driver.h"

#include <string.h>

// The judge gives the rows as "initial", with give_blocks. The strip is an out_array called `name`.
#define in_strip(type, name, width)                                                   \
    ((type *)kit_fill_strip(out_array(type, name, in_count("initial") + 2 * (width)), \
                            in_array(type, "initial"), sizeof(type), width))
#define in_strip_rows(width) (in_count("initial") / (width))

// Puts the rows without their ghosts as "cells", for expect_blocks.
#define put_strip(strip, width) put_array("cells", (strip) + (width), in_count("initial"))

static inline void *kit_fill_strip(void *strip, const void *rows, size_t element, int width)
{
    const size_t ghost = element * width, own = element * in_count("initial");
    memset(strip, 0, own + 2 * ghost);
    memcpy((char *)strip + ghost, rows, own);
    return strip;
}
