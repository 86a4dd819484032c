// How a cell looks, by meaning. The terminal picks the colours, and may have none, so whatever an
// ink tells must also be told by a word or a glyph.
#pragma once

#include <stdint.h>

enum {
    INK_SERIES_COUNT = 8
};

typedef enum {
    INK_PLAIN,
    INK_FAINT,
    INK_ACCENT,
    INK_GOOD,
    INK_WARNING,
    INK_BAD,
    INK_SEND,
    INK_RECEIVE,
    INK_COLLECTIVE,
    INK_SERIES, // the first of INK_SERIES_COUNT that tell ranks and blocks apart
    INK_COUNT = INK_SERIES + INK_SERIES_COUNT,
} Ink;

enum {
    STYLE_BOLD = 1,
    STYLE_FILLED = 2, // the ink is the background
    STYLE_UNDERLINED = 4,
    STYLE_ITALIC = 8,
};

typedef struct {
    uint8_t ink; // an Ink
    uint8_t flags;
} Style;

static inline Style style_plain(Ink ink)
{
    return (Style){ink, 0};
}

static inline Style style_bold(Ink ink)
{
    return (Style){ink, STYLE_BOLD};
}

static inline Style style_filled(Ink ink)
{
    return (Style){ink, STYLE_FILLED};
}

static inline Ink ink_series(int number)
{
    return INK_SERIES + (unsigned)number % INK_SERIES_COUNT;
}
