// The colour of each tint.
#pragma once

#include "scene/style.h"

// -1 is the terminal's own colour for text.
typedef struct {
    short text, fill; // among 256
    short basic;      // among 8
} Colours;

extern const Colours palette[TINT_COUNT];

// As 0xRRGGBB, for a number from 16 to 255.
unsigned palette_rgb(int number);
