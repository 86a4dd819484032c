#include "scene/keys.h"

int keys_find(const Binding *table, Key key)
{
    for (const Binding *row = table; row->action && key != PRESS_NONE; row++)
        for (size_t choice = 0; choice < G_N_ELEMENTS(row->keys); choice++)
            if (row->keys[choice] == key)
                return row->action;
    return 0;
}

static int hint_width(const Binding *row)
{
    return canvas_measure(row->label) + canvas_measure(row->hint) + 3;
}

void keys_draw_hints(Canvas line, const Binding *table)
{
    const Binding *last = NULL;
    for (const Binding *row = table; row->action; row++)
        last = row->hint ? row : last;
    int x = 1;
    for (const Binding *row = table; last && row <= last; row++) {
        if (!row->hint || (row != last && x + hint_width(row) + hint_width(last) - 2 > line.width))
            continue;
        x = canvas_text(line, x, 0, style_bold(TINT_ACCENT), row->label);
        x = canvas_text(line, x + 1, 0, style_plain(TINT_FAINT), row->hint) + 2;
    }
}

void keys_draw_help(Canvas canvas, const Binding *table, const char *legend)
{
    int count = 0, label_width = 0, help_width = 0;
    for (const Binding *row = table; row->action; row++) {
        if (!row->label)
            continue;
        count++;
        label_width = MAX(label_width, canvas_measure(row->label));
        help_width = MAX(help_width, canvas_measure(row->help));
    }
    const int column_width = label_width + help_width + 3;
    const int columns = 2 * column_width + 2 <= canvas.width ? 2 : 1;
    const int rows = (count + columns - 1) / columns;
    const int width = MIN(canvas.width, columns * column_width + 3);
    const Canvas ruler = {.width = width - 4};
    const int legend_rows = legend ? canvas_paragraph(ruler, 0, 1, (Style){0}, legend) : 0;
    const int height = MIN(canvas.height, rows + legend_rows + 2);

    const Canvas panel = canvas_area(canvas, (canvas.width - width) / 2,
                                     (canvas.height - height) / 2, width, height);
    canvas_clear(panel);
    const Canvas inside = canvas_frame(panel, style_plain(TINT_ACCENT), STROKE_LIGHT, "Keys");
    int place = 0;
    for (const Binding *row = table; row->action && rows > 0; row++) {
        if (!row->label)
            continue;
        const int x = place / rows * column_width, y = place % rows;
        canvas_text(inside, x, y, style_bold(TINT_ACCENT), row->label);
        canvas_text(inside, x + label_width + 1, y, style_plain(TINT_PLAIN), row->help);
        place++;
    }
    if (legend)
        canvas_paragraph(inside, 0, rows + 1, style_plain(TINT_PLAIN), legend);
}
