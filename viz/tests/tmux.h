// A real terminal for tests: a tmux server of its own, with a shell in a new temporary folder and
// the built mpilab on its PATH. Whatever goes wrong fails the test.
#pragma once

#include <glib.h>

typedef struct Tmux Tmux;

Tmux *tmux_start(int width, int height);
void tmux_stop(Tmux *tmux); // also removes the folder
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tmux, tmux_stop)

const char *tmux_folder(const Tmux *tmux);

// Types a line and presses Enter.
void tmux_type(Tmux *tmux, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Keys by tmux's names, with spaces between: "Space Right C-c q".
void tmux_press(Tmux *tmux, const char *keys);
void tmux_resize(Tmux *tmux, int width, int height);

// Wait until the screen has the text, or no longer has it. The screen that they return is valid
// until the next call.
const char *tmux_await(Tmux *tmux, const char *text);
const char *tmux_await_gone(Tmux *tmux, const char *text);

// Free both with g_free. `format` is tmux's, such as "#{alternate_on}".
char *tmux_screen_with_escapes(Tmux *tmux);
char *tmux_query(Tmux *tmux, const char *format);

// Presses Ctrl-Z, and fails unless the job stops and the terminal is restored.
void tmux_suspend(Tmux *tmux);

// Fails unless the shell has its own screen, its cursor and its line editing back.
void tmux_assert_restored(Tmux *tmux);
