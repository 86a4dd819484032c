// How long a recording takes to open, and each view to play a frame or to seek, at 200 by 50.
// Times are CPU time, and include ncurses' own work of sending the frame to an xterm.
#include "views/screen.h"
#include "views/terminal.h"

#include <fcntl.h>
#include <locale.h>
#include <time.h>
#include <unistd.h>

enum {
    FRAMES = 100,
    OPEN_BUDGET_MILLISECONDS = 1500,
    FRAME_BUDGET_MILLISECONDS = 16,
};

static double milliseconds(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static void show(Terminal *terminal, Player *player)
{
    screen_draw(terminal_canvas(terminal), player);
    terminal_show(terminal);
}

static void measure(FILE *report, Terminal *terminal, Player *player, const char *name)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const double end = player_playback(player)->timetable->end;
    double totals[2] = {0}, worst = 0;
    for (int frame = 0; frame < 2 * FRAMES; frame++) {
        const double start = milliseconds();
        player->playing = true;
        if (frame % 2 == 0)
            player_seek(player, g_rand_double(random) * end);
        else
            player_advance(player, 0.033);
        show(terminal, player);
        const double spent = milliseconds() - start;
        totals[frame % 2] += spent;
        worst = MAX(worst, spent);
    }
    fprintf(report, "  %-22s seek %5.2f ms  frame %5.2f ms  worst %5.2f ms (%.2f of the budget)\n",
            name, totals[0] / FRAMES, totals[1] / FRAMES, worst, worst / FRAME_BUDGET_MILLISECONDS);
}

int main(int argc, char **argv)
{
    FILE *report = fdopen(dup(STDOUT_FILENO), "w");
    setlocale(LC_CTYPE, "C.UTF-8");
    g_setenv("TERM", "xterm-256color", TRUE);
    g_setenv("COLUMNS", "200", TRUE);
    g_setenv("LINES", "50", TRUE);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);

    g_autoptr(GError) error = NULL;
    const double start = milliseconds();
    g_autoptr(Recording) recording = recording_load(argv[argc - 1], &error);
    g_autoptr(Terminal) terminal = recording ? terminal_open(GLYPHS_UNICODE, &error) : NULL;
    if (!terminal) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    g_autoptr(Player) player = player_new(recording, TIMING_LOGICAL);
    show(terminal, player);
    const double opening = milliseconds() - start;
    fprintf(report, "viewer: %u calls on %d ranks open in %.0f ms (%.2f of the budget)\n",
            recording->model->call_count, recording->model->size, opening,
            opening / OPEN_BUDGET_MILLISECONDS);
#define X(id, name, title)          \
    player_show(player, VIEW_##id); \
    measure(report, terminal, player, #name);
    VIEW_TABLE(X)
#undef X
    player_show(player, VIEW_TIMELINE);
    for (int press = 0; press < 32; press++)
        player_zoom(player, -1);
    measure(report, terminal, player, "timeline, whole run");
    player_toggle_real_time(player);
    measure(report, terminal, player, "timeline, real time");
    return fclose(report) != 0;
}
