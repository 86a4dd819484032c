#include "scene/palette.h"

enum {
    OWN = -1,
    RED = 1,
    GREEN,
    YELLOW,
    MAGENTA = 5,
    CYAN,
    FIRST_OF_CUBE = 16,
    FIRST_GREY = 232,
};

// Text is in middle tones, which can be read on a light background as well as on a dark one.
const Colours palette[TINT_COUNT] = {
    [TINT_PLAIN] = {OWN, 252, OWN},
    [TINT_FAINT] = {244, 247, OWN},
    [TINT_ACCENT] = {38, 80, CYAN},
    [TINT_GOOD] = {35, 114, GREEN},
    [TINT_WARNING] = {172, 221, YELLOW},
    [TINT_BAD] = {203, 203, RED},
    [TINT_SEND] = {33, 111, CYAN},
    [TINT_RECEIVE] = {36, 115, GREEN},
    [TINT_COLLECTIVE] = {135, 183, MAGENTA},
    [TINT_SERIES] = {33, 75, CYAN},
    {208, 215, YELLOW},
    {71, 114, GREEN},
    {169, 218, MAGENTA},
    {178, 228, YELLOW},
    {99, 147, MAGENTA},
    {37, 123, CYAN},
    {137, 180, GREEN},
};

unsigned palette_rgb(int number)
{
    static const unsigned levels[] = {0, 95, 135, 175, 215, 255};
    if (number >= FIRST_GREY)
        return 0x010101U * (8 + 10 * (number - FIRST_GREY));
    const int cube = number - FIRST_OF_CUBE;
    return levels[cube / 36] << 16 | levels[cube / 6 % 6] << 8 | levels[cube % 6];
}
