// Scenes are drawn in Unicode. A terminal without it gets an ASCII stand-in for each cell.
#pragma once

#include <glib.h>

typedef enum {
    GLYPHS_UNICODE,
    GLYPHS_ASCII,
} GlyphSet;

// The sides by which a line leaves a cell.
enum {
    SIDE_UP = 1,
    SIDE_DOWN = 2,
    SIDE_LEFT = 4,
    SIDE_RIGHT = 8,
};

typedef enum {
    STROKE_LIGHT,
    STROKE_DASHED,
    STROKE_HEAVY,
    STROKE_DOUBLE,
    STROKE_COUNT,
} Stroke;

gunichar glyph_line(Stroke stroke, unsigned sides);
unsigned glyph_sides(gunichar glyph, Stroke *stroke); // the reverse; 0 if it is no line
gunichar glyph_in_set(gunichar glyph, GlyphSet set);

// In cells: 0, 1 or 2.
int glyph_width(gunichar glyph);
