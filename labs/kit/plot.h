// Draws curves as lines of text, with only libc. Both axes are linear, and x begins at 0.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum {
    PLOT_ROWS = 11,
    PLOT_LINES = PLOT_ROWS + 3, // with the title, the x axis and its labels
    PLOT_MARGIN = 7,            // columns, for the labels of y and its axis
    PLOT_WIDEST = 120,
    PLOT_TICKS = 4,
};

// Points in order of x. Those whose y is not finite are left out.
typedef struct {
    int count;
    const double *x, *y;
} Curve;

typedef struct {
    const char *title; // ASCII
    const Curve *curves;
    int count;
    double x_end;
    int width; // in columns, with the margin: from 20 to PLOT_WIDEST
    bool unicode;
} Plot;

// One character for each cell, so that plots can stand side by side.
typedef struct {
    char cells[PLOT_LINES][PLOT_WIDEST][4];
} Picture;

// The sign for a curve's points, to go in a legend. Points that coincide are drawn as "*".
static inline const char *plot_mark(int curve, bool unicode)
{
    static const char *const marks[2][5] = {{"o", "#", "^", "x", "="}, {"●", "■", "▲", "×", "○"}};
    return marks[unicode][curve % 5];
}

static inline void plot_put(Picture *picture, int line, int column, const char *character)
{
    if (line >= 0 && line < PLOT_LINES && column >= 0 && column < PLOT_WIDEST)
        snprintf(picture->cells[line][column], sizeof picture->cells[0][0], "%s", character);
}

static inline void plot_write(Picture *picture, int line, int column, const char *ascii)
{
    for (; *ascii; ascii++)
        plot_put(picture, line, column++, (char[]){*ascii, '\0'});
}

// The value of y on the top row, and from one row to the next. Zero always has a row.
typedef struct {
    double top, step;
} PlotScale;

static inline PlotScale plot_choose_scale(const Plot *plot)
{
    double low = 0, high = 0;
    for (const Curve *curve = plot->curves; curve < plot->curves + plot->count; curve++)
        for (int i = 0; i < curve->count; i++)
            if (isfinite(curve->y[i])) {
                low = fmin(low, curve->y[i]);
                high = fmax(high, curve->y[i]);
            }
    static const double round_numbers[] = {1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8};
    const double decade = pow(10, floor(log10((high > low ? high - low : 1) / PLOT_ROWS)));
    for (int i = 0;; i++) {
        const int decades = i / 10;
        const double step = round_numbers[i % 10] * decade * pow(10, decades);
        const double below = round(-low / step);
        if (below + round(high / step) < PLOT_ROWS)
            return (PlotScale){(PLOT_ROWS - 1 - below) * step, step};
    }
}

static inline int plot_column(const Plot *plot, double x)
{
    return PLOT_MARGIN + (int)lround(x / plot->x_end * (plot->width - PLOT_MARGIN - 3));
}

static inline int plot_line(PlotScale scale, double y)
{
    return 1 + (int)lround((scale.top - y) / scale.step);
}

static inline void plot_draw_axes(const Plot *plot, PlotScale scale, Picture *picture)
{
    char label[32];
    const int zero = plot_line(scale, 0);
    for (int line = 1; line <= PLOT_ROWS; line++) {
        double y = (zero - line) * scale.step;
        static const char *const units[] = {"", "k", "M", "G", "T"};
        int unit = 0;
        for (; fabs(y) >= 1e4 && unit < 4; unit++)
            y /= 1e3;
        const bool labelled = (zero - line) % 2 == 0;
        snprintf(label, sizeof label, "%.4g%s", y, units[unit]);
        if (labelled)
            plot_write(picture, line, PLOT_MARGIN - 1 - (int)strlen(label), label);
        plot_put(picture, line, PLOT_MARGIN - 1, !plot->unicode ? "|" : labelled ? "┤" : "│");
    }
    for (int column = PLOT_MARGIN; column <= plot_column(plot, plot->x_end); column++) {
        plot_put(picture, PLOT_ROWS + 1, column, plot->unicode ? "─" : "-");
        if (zero < PLOT_ROWS)
            plot_put(picture, zero, column, plot->unicode ? "╌" : "-");
    }
    plot_put(picture, PLOT_ROWS + 1, PLOT_MARGIN - 1, plot->unicode ? "└" : "+");
    for (int tick = 0; tick <= PLOT_TICKS; tick++) {
        const double x = plot->x_end * tick / PLOT_TICKS;
        const int length = snprintf(label, sizeof label, "%g", x);
        plot_put(picture, PLOT_ROWS + 1, plot_column(plot, x), plot->unicode ? "┬" : "+");
        plot_write(picture, PLOT_ROWS + 2, plot_column(plot, x) - length / 2, label);
    }
}

static inline void plot_join_points(const Plot *plot, PlotScale scale, const Curve *curve,
                                    Picture *picture)
{
    for (int i = 1; i < curve->count; i++) {
        const int left = plot_column(plot, curve->x[i - 1]), right = plot_column(plot, curve->x[i]);
        const double rise = curve->y[i] - curve->y[i - 1];
        for (int column = left + 1; column < right && isfinite(rise); column++)
            plot_put(picture,
                     plot_line(scale, curve->y[i - 1] + rise * (column - left) / (right - left)),
                     column, plot->unicode ? "·" : ".");
    }
}

static inline void plot_mark_points(const Plot *plot, PlotScale scale, Picture *picture)
{
    int owner[PLOT_LINES][PLOT_WIDEST] = {0}; // the first curve to mark each cell, from 1
    for (int index = 0; index < plot->count; index++) {
        const Curve *curve = &plot->curves[index];
        for (int i = 0; i < curve->count; i++) {
            if (!isfinite(curve->y[i]) || curve->x[i] < 0 || curve->x[i] > plot->x_end)
                continue;
            const int line = plot_line(scale, curve->y[i]), column = plot_column(plot, curve->x[i]);
            if (!owner[line][column])
                owner[line][column] = index + 1;
            plot_put(picture, line, column,
                     owner[line][column] == index + 1 ? plot_mark(index, plot->unicode) : "*");
        }
    }
}

static inline void plot_draw(const Plot *plot, Picture *picture)
{
    memset(picture, 0, sizeof *picture);
    const PlotScale scale = plot_choose_scale(plot);
    plot_write(picture, 0, PLOT_MARGIN - 1, plot->title);
    plot_draw_axes(plot, scale, picture);
    for (int index = 0; index < plot->count; index++)
        plot_join_points(plot, scale, &plot->curves[index], picture);
    plot_mark_points(plot, scale, picture);
}

// Writes plots of one width side by side: one or two of them.
static inline void plot_print(const Plot *plots, int count, FILE *stream)
{
    Picture pictures[2];
    for (int index = 0; index < count; index++)
        plot_draw(&plots[index], &pictures[index]);
    for (int line = 0; line < PLOT_LINES; line++) {
        int blanks = 0;
        for (int column = 0; column < count * plots->width; column++) {
            const char *cell = pictures[column / plots->width].cells[line][column % plots->width];
            if (*cell)
                fprintf(stream, "%*s%s", blanks, "", cell);
            blanks = *cell ? 0 : blanks + 1;
        }
        fputc('\n', stream);
    }
}
