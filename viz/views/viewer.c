#include "views/viewer.h"

#include "views/controls.h"
#include "views/screen.h"

enum {
    FRAME_MILLISECONDS = 33,
    LONGEST_FRAME_MICROSECONDS = 250000, // so that Ctrl-Z or a slow link skips nothing
};

void viewer_run(Terminal *terminal, const Recording *recording, Timing timing)
{
    g_autoptr(Player) player = player_new(recording, timing);
    for (;;) {
        const gint64 before = g_get_monotonic_time();
        screen_draw(terminal_canvas(terminal), player);
        terminal_show(terminal);
        const bool moving = player->playing && !player->helping;
        const Key key = terminal_read(terminal, moving ? FRAME_MILLISECONDS : -1, -1);
        const gint64 passed = MIN(g_get_monotonic_time() - before, LONGEST_FRAME_MICROSECONDS);
        if (moving)
            player_advance(player, (double)passed / G_USEC_PER_SEC);
        if (!controls_press(player, key))
            return;
    }
}
