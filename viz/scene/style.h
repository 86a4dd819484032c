// How a cell looks, by meaning. The terminal picks the colours, and may have none, so whatever a
// tint tells must also be told by a word or a glyph.
#pragma once

#include <stdint.h>

enum {
    TINT_SERIES_COUNT = 8
};

typedef enum {
    TINT_PLAIN,
    TINT_FAINT,
    TINT_ACCENT,
    TINT_GOOD,
    TINT_WARNING,
    TINT_BAD,
    TINT_SEND,
    TINT_RECEIVE,
    TINT_COLLECTIVE,
    TINT_SERIES, // the first of TINT_SERIES_COUNT that tell ranks and blocks apart
    TINT_COUNT = TINT_SERIES + TINT_SERIES_COUNT,
} Tint;

enum {
    STYLE_BOLD = 1,
    STYLE_FILLED = 2, // the tint is the background
    STYLE_UNDERLINED = 4,
    STYLE_ITALIC = 8,
};

typedef struct {
    uint8_t tint; // a Tint
    uint8_t flags;
} Style;

static inline Style style_plain(Tint tint)
{
    return (Style){tint, 0};
}

static inline Style style_bold(Tint tint)
{
    return (Style){tint, STYLE_BOLD};
}

static inline Style style_filled(Tint tint)
{
    return (Style){tint, STYLE_FILLED};
}

static inline Tint tint_series(int number)
{
    return TINT_SERIES + (unsigned)number % TINT_SERIES_COUNT;
}
