#include "report/progress_bar.h"

#include <stdio.h>
#include <unistd.h>

enum {
    COLUMNS = 39, // in all, so that it fits a narrow terminal
    CELLS = 12,
    TERMINAL_PAUSE = G_USEC_PER_SEC / 10,
    LOG_PAUSE = 15 * G_USEC_PER_SEC,
};

ProgressBar progress_bar_new(int count)
{
    const gint64 now = g_get_monotonic_time();
    return (ProgressBar){count, now, now, isatty(STDERR_FILENO)};
}

void progress_bar_show(ProgressBar *bar, int finished)
{
    const gint64 now = g_get_monotonic_time();
    if (now - bar->shown < (bar->on_terminal ? TERMINAL_PAUSE : LOG_PAUSE))
        return;
    bar->shown = now;
    g_autoptr(GString) line = g_string_new("[");
    for (int cell = 0; cell < CELLS; cell++)
        g_string_append_c(line, (gint64)cell * bar->count < (gint64)finished * CELLS ? '#' : '.');
    g_string_append_printf(line, "] %d/%d", finished, bar->count);
    if (finished > 0) {
        const int left =
            (int)((now - bar->started) / finished * (bar->count - finished) / G_USEC_PER_SEC);
        g_string_append_printf(line, ", %d:%02d left", left / 60, left % 60);
    }
    if (bar->on_terminal)
        fprintf(stderr, "\r%-*s", COLUMNS, line->str);
    else
        fprintf(stderr, "%s\n", line->str);
}

void progress_bar_end(const ProgressBar *bar)
{
    if (bar->on_terminal && bar->shown > bar->started)
        fprintf(stderr, "\r%*s\r", COLUMNS, "");
}
