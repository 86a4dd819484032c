#include "tests/tmux.h"

#include <criterion/criterion.h>

static void start_quiz(Tmux *tmux, const char *variables, const char *awaited)
{
    tmux_type(tmux, "clear; XDG_STATE_HOME=$PWD XDG_CACHE_HOME=$PWD %s mpilab quiz", variables);
    tmux_await(tmux, awaited);
    tmux_await(tmux, "q quit >");
}

Test(quiz_terminal, predict_watch_quit_and_resume)
{
    g_autoptr(Tmux) tmux = tmux_start(80, 24);
    start_quiz(tmux, "", "Puzzle 1: counter.c on 4 ranks");
    tmux_press(tmux, "Up z b");
    tmux_await(tmux, "Right: b) 1");
    tmux_await(tmux, "v watch it");
    tmux_press(tmux, "v");
    tmux_await(tmux, "? keys");
    tmux_press(tmux, "C-c");
    tmux_await(tmux, "q quit > v\nv watch it");
    tmux_press(tmux, "q");
    tmux_await(tmux, "1 of ");
    tmux_assert_restored(tmux);

    start_quiz(tmux, "NO_COLOR=1", "Puzzle 2: ");
    g_autofree char *screen = tmux_screen_with_escapes(tmux);
    cr_assert_null(strchr(screen, '\033'));
    tmux_press(tmux, "?");
    tmux_await(tmux, "however much MPI buffers");
    tmux_press(tmux, "C-c");
    tmux_await(tmux, "goes on with the rest");
    tmux_assert_restored(tmux);
}

Test(quiz_terminal, can_be_suspended_and_resumed)
{
    g_autoptr(Tmux) tmux = tmux_start(80, 24);
    start_quiz(tmux, "", "Puzzle 1: ");
    tmux_suspend(tmux);
    tmux_type(tmux, "clear; fg");
    tmux_await_gone(tmux, "Stopped");
    tmux_await(tmux, "q quit >");
    tmux_press(tmux, "n");
    tmux_await(tmux, "Puzzle 2: ");
    tmux_await(tmux, "a-e answer");
    tmux_press(tmux, "a");
    tmux_await(tmux, "v watch it");
    tmux_press(tmux, "v");
    tmux_await(tmux, "? keys");
    tmux_suspend(tmux);
    tmux_type(tmux, "fg");
    tmux_await(tmux, "? keys");
}
