// The stage for many ranks: a grid of chips, with each message as a dot between them.
#include "views/stage.h"

enum {
    WIDEST_CHIP = 22,
    FRAMED_WIDTH = 14,
    FRAMED_HEIGHT = 3,
};

typedef struct {
    Canvas canvas;
    int columns, width, height; // of a chip, with its gap
} Grid;

// The number of columns is a power of two, which is how trees and butterflies line up.
static Grid lay_out(Canvas canvas, int size)
{
    int columns = 1;
    while (columns < size && (columns * columns < size || columns * canvas.height < size))
        columns *= 2;
    columns = MIN(columns, size);
    const int rows = (size + columns - 1) / columns;
    const int width = MIN(canvas.width / columns, WIDEST_CHIP);
    const int height = CLAMP(canvas.height / rows, 1, 5);
    return (Grid){canvas_area(canvas, (canvas.width - columns * width + 1) / 2,
                              (canvas.height - rows * height) / 2, columns * width, rows * height),
                  columns, width, height};
}

static Phrase chip_detail(const Moment *moment, int rank)
{
    const RankMoment *state = &moment->ranks[rank];
    if (state->activity == ACTIVITY_WAITING || state->activity == ACTIVITY_STUCK)
        return state->on < 0 ? (Phrase){""} : narrate("for %d", state->on);
    if (state->activity != ACTIVITY_CALLING || moment->model->calls[state->call].posted == 0)
        return (Phrase){""};
    return narrate_peer(moment->model, moment->model->calls[state->call].first_posted);
}

static void draw_chip(Canvas chip, const Moment *moment, int rank)
{
    const RankMoment *state = &moment->ranks[rank];
    const Tint tint = moment_tint(moment, rank);
    const bool idle = state->call == NONE || state->activity == ACTIVITY_FINISHED ||
                      state->activity == ACTIVITY_COMPUTING;
    const char *name = idle ? "" : narrate_short_name(call_id(&moment->model->calls[state->call]));
    const Phrase detail = chip_detail(moment, rank);
    const int digits = canvas_measure(narrate("%d", moment->model->size - 1).text);
    const bool filled = state->activity == ACTIVITY_CALLING || state->activity == ACTIVITY_STUCK;
    const Style style = filled ? style_filled(tint) : style_plain(tint);
    if (chip.width >= FRAMED_WIDTH && chip.height >= FRAMED_HEIGHT) {
        chip = canvas_area(chip, 0, 0, chip.width, FRAMED_HEIGHT);
        canvas_frame(chip, style_plain(tint), STROKE_LIGHT, NULL);
        canvas_print(chip, 1, 0, (Style){tint, style.flags | STYLE_BOLD}, " %d ", rank);
        const Canvas inside = canvas_area(chip, 1, 1, chip.width - 2, 1);
        canvas_put(inside, 0, 0, style_plain(tint), moment_sign(moment, rank));
        canvas_text(inside, 2, 0, style_plain(TINT_PLAIN), name);
        if (*detail.text)
            canvas_print(chip, chip.width - 3 - canvas_measure(detail.text), 2, style_plain(tint),
                         " %s ", detail.text);
        return;
    }
    canvas_repeat(chip, 0, 0, chip.width, style, ' ');
    canvas_print(chip, 0, 0, (Style){tint, style.flags | STYLE_BOLD}, "%*d", digits, rank);
    canvas_put(chip, digits, 0, style, moment_sign(moment, rank));
    if (chip.width >= digits + 5) {
        canvas_text(chip, digits + 1 + (chip.width >= digits + 7), 0, style, name);
        canvas_text(chip, digits, 1, style_plain(TINT_FAINT), detail.text);
    }
}

// Along the last row of the chips, which has the least to hide.
static void draw_dot(const Grid *grid, const Message *message)
{
    const double progress = message->progress;
    const int from = message->from, to = message->to, columns = grid->columns;
    const int from_row = from / columns, to_row = to / columns;
    const double column = from % columns * (1 - progress) + to % columns * progress;
    const double row = from_row * (1 - progress) + to_row * progress;
    canvas_put(grid->canvas,
               (int)lround(column * grid->width) + (grid->height < FRAMED_HEIGHT ? 0 : 1),
               (int)lround(row * grid->height) + MIN(grid->height - 1, FRAMED_HEIGHT),
               style_bold(message->phase == PHASE_FLYING ? TINT_ACCENT : TINT_WARNING),
               message->phase == PHASE_FLYING ? U'●'
               : message->phase == PHASE_HELD ? U'○'
                                              : '!');
}

void crowd_draw(Canvas canvas, const Moment *moment)
{
    const int size = moment->model->size;
    const bool has_legend = canvas.height > 8;
    const Grid grid =
        lay_out(canvas_area(canvas, 0, 0, canvas.width, canvas.height - has_legend), size);
    for (int rank = 0; rank < size; rank++)
        draw_chip(canvas_area(grid.canvas, rank % grid.columns * grid.width,
                              rank / grid.columns * grid.height, grid.width - 1, grid.height),
                  moment, rank);
    const bool locked = moment->over && moment->timetable->waits;
    for (guint at = 0; at < moment->messages->len && grid.height > 1 && !locked; at++)
        draw_dot(&grid, &g_array_index(moment->messages, Message, at));
    if (has_legend)
        canvas_centre(
            canvas, canvas.height - 1, style_plain(TINT_FAINT),
            "◔ waits  ✗ stuck  ✓ done   messages: ● moving  ○ held  ! unreceived   ↓ zoom in");
}
