#include "scene/canvas.h"

#include <string.h>

enum {
    TAB_WIDTH = 4
};

Canvas canvas_new(int width, int height)
{
    const Canvas canvas = {g_new(CanvasCell, (size_t)width * height + 1), width, width, height};
    canvas_clear(canvas);
    return canvas;
}

void canvas_release(Canvas *canvas)
{
    g_free(canvas->cells);
    *canvas = (Canvas){0};
}

Canvas canvas_area(Canvas canvas, int x, int y, int width, int height)
{
    const int left = MAX(x, 0), right = MIN(x + width, canvas.width);
    const int top = MAX(y, 0), bottom = MIN(y + height, canvas.height);
    if (left >= right || top >= bottom)
        return (Canvas){canvas.cells, canvas.stride, 0, 0};
    return (Canvas){canvas_cell(canvas, left, top), canvas.stride, right - left, bottom - top};
}

void canvas_clear(Canvas canvas)
{
    for (int y = 0; y < canvas.height; y++)
        canvas_repeat(canvas, 0, y, canvas.width, style_plain(TINT_PLAIN), ' ');
}

CanvasCell *canvas_cell(Canvas canvas, int x, int y)
{
    if (x < 0 || y < 0 || x >= canvas.width || y >= canvas.height)
        return NULL;
    return &canvas.cells[(size_t)y * canvas.stride + x];
}

void canvas_put(Canvas canvas, int x, int y, Style style, gunichar glyph)
{
    CanvasCell *cell = canvas_cell(canvas, x, y);
    if (cell)
        *cell = (CanvasCell){glyph, style, 0};
}

void canvas_repeat(Canvas canvas, int x, int y, int count, Style style, gunichar glyph)
{
    for (int column = MAX(x, 0); column < MIN(x + count, canvas.width); column++)
        canvas_put(canvas, column, y, style, glyph);
}

// Takes one character from the text, and says how many cells it fills at that column.
static gunichar take_glyph(const char **text, int column, int *width)
{
    const gunichar glyph = g_utf8_get_char_validated(*text, -1);
    const gboolean valid = g_unichar_validate(glyph);
    *text = valid ? g_utf8_next_char(*text) : *text + 1;
    if (glyph == '\t') {
        *width = TAB_WIDTH - column % TAB_WIDTH;
        return ' ';
    }
    const gunichar safe = valid && !g_unichar_iscntrl(glyph) ? glyph : '?';
    *width = glyph_width(safe);
    return safe;
}

int canvas_measure(const char *text)
{
    int column = 0;
    for (int width; *text && *text != '\n'; column += width)
        take_glyph(&text, column, &width);
    return column;
}

static int draw_span(Canvas canvas, int x, int y, Style style, const char *text, const char *end)
{
    int column = x;
    for (int width; text < end; column += width) {
        const gunichar glyph = take_glyph(&text, column - x, &width);
        if (column + width > canvas.width) {
            if (x < canvas.width)
                canvas_put(canvas, canvas.width - 1, y, style, U'…');
            return MAX(x, canvas.width);
        }
        for (int part = 0; part < width; part++)
            canvas_put(canvas, column + part, y, style, part == 0 || glyph == ' ' ? glyph : 0);
    }
    return column;
}

int canvas_text(Canvas canvas, int x, int y, Style style, const char *text)
{
    return draw_span(canvas, x, y, style, text, text + strcspn(text, "\n"));
}

int canvas_print(Canvas canvas, int x, int y, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return canvas_text(canvas, x, y, style, text);
}

void canvas_centre(Canvas canvas, int y, Style style, const char *text)
{
    const int spare = canvas.width - canvas_measure(text);
    canvas_text(canvas, MAX(spare, 0) / 2, y, style, text);
}

// Where the line that begins at `text` should end. It takes at least one character.
static const char *find_break(const char *text, int room)
{
    const char *at = text, *space = NULL;
    for (int column = 0, width; *at && *at != '\n'; column += width) {
        const char *here = at;
        if (take_glyph(&at, column, &width) == ' ' && column > 0)
            space = here;
        if (column + width > room && column > 0)
            return space ? space : here;
    }
    return at;
}

int canvas_paragraph(Canvas canvas, int x, int y, Style style, const char *text)
{
    for (; *text; y++) {
        const char *end = find_break(text, canvas.width - x);
        draw_span(canvas, x, y, style, text, end);
        text = *end == ' ' || *end == '\n' ? end + 1 : end;
    }
    return y;
}

static void join(Canvas canvas, int x, int y, unsigned sides, Style style, Stroke stroke)
{
    CanvasCell *cell = canvas_cell(canvas, x, y);
    if (cell && sides)
        *cell = (CanvasCell){glyph_line(stroke, cell->sides | sides), style, cell->sides | sides};
}

void canvas_line(Canvas canvas, int x0, int y0, int x1, int y1, Style style, Stroke stroke)
{
    const int left = MIN(x0, x1), right = MAX(x0, x1), top = MIN(y0, y1), bottom = MAX(y0, y1);
    for (int y = MAX(top, 0); y <= MIN(bottom, canvas.height - 1); y++)
        for (int x = MAX(left, 0); x <= MIN(right, canvas.width - 1); x++)
            join(canvas, x, y,
                 (x > left ? SIDE_LEFT : 0) | (x < right ? SIDE_RIGHT : 0) |
                     (y > top ? SIDE_UP : 0) | (y < bottom ? SIDE_DOWN : 0),
                 style, stroke);
}

Canvas canvas_frame(Canvas canvas, Style style, Stroke stroke, const char *title)
{
    const int right = canvas.width - 1, bottom = canvas.height - 1;
    canvas_line(canvas, 0, 0, right, 0, style, stroke);
    canvas_line(canvas, 0, bottom, right, bottom, style, stroke);
    canvas_line(canvas, 0, 0, 0, bottom, style, stroke);
    canvas_line(canvas, right, 0, right, bottom, style, stroke);
    if (title)
        canvas_print(canvas_area(canvas, 1, 0, right - 1, 1), 0, 0,
                     style_bold(style.tint == TINT_FAINT ? TINT_PLAIN : style.tint), " %s ", title);
    return canvas_area(canvas, 2, 1, canvas.width - 4, canvas.height - 2);
}

gunichar canvas_shown(Canvas canvas, int x, int y, GlyphSet set)
{
    const gunichar glyph = canvas_cell(canvas, x, y)->glyph;
    if (glyph == 0) {
        const CanvasCell *left = canvas_cell(canvas, x - 1, y);
        return set == GLYPHS_UNICODE && left && glyph_width(left->glyph) == 2 ? 0 : ' ';
    }
    const CanvasCell *right = canvas_cell(canvas, x + 1, y);
    if (glyph_width(glyph) == 2 && (!right || right->glyph != 0))
        return ' ';
    return glyph_in_set(glyph, set);
}

char *canvas_to_text(Canvas canvas, GlyphSet set)
{
    GString *text = g_string_new(NULL);
    for (int y = 0; y < canvas.height; y++) {
        for (int x = 0; x < canvas.width; x++) {
            const gunichar glyph = canvas_shown(canvas, x, y, set);
            if (glyph)
                g_string_append_unichar(text, glyph);
        }
        while (text->len > 0 && text->str[text->len - 1] == ' ')
            g_string_truncate(text, text->len - 1);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}
