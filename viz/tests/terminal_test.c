#include "tests/tmux.h"
#include "tests/watch.h"

#include <criterion/criterion.h>
#include <signal.h>

// Returns the viewer's process id.
static int start_viewer(Tmux *tmux, const char *variables, const char *run)
{
    g_autofree char *path = watch_path(run), *quoted = g_shell_quote(path), *id = NULL;
    tmux_type(tmux, "%s sh -c 'echo $$ >pid; exec mpilab view \"$0\"' %s", variables, quoted);
    tmux_await(tmux, "? keys");
    g_autofree char *file = g_build_filename(tmux_folder(tmux), "pid", NULL);
    cr_assert(g_file_get_contents(file, &id, NULL, NULL));
    return atoi(id);
}

// Its state, and how often it has gone to sleep.
static char *sleep_record(int process)
{
    g_autofree char *status = NULL;
    cr_assert(g_file_get_contents(narrate("/proc/%d/status", process).text, &status, NULL, NULL));
    const char *sleeps = strstr(status, "\nvoluntary_ctxt_switches");
    return g_strdup_printf("%.8s %s", strstr(status, "State:"), sleeps ? sleeps : "");
}

Test(terminal, plays_by_itself_to_the_deadlock_and_quits)
{
    g_autoptr(Tmux) tmux = tmux_start(80, 24);
    start_viewer(tmux, "", "deadlock-4");
    tmux_press(tmux, "+ + +");
    tmux_await(tmux, "Deadlock: 0 → 1 → 2 → 3 → 0");
    tmux_press(tmux, "Left");
    tmux_await(tmux, "step 8 of 9");
    tmux_press(tmux, "Tab");
    tmux_await(tmux, "[Timeline]");
    tmux_press(tmux, "q");
    tmux_assert_restored(tmux);
}

Test(terminal, follows_the_window_down_to_tiny_and_back)
{
    g_autoptr(Tmux) tmux = tmux_start(80, 24);
    start_viewer(tmux, "", "tree-8");
    tmux_press(tmux, "G");
    tmux_resize(tmux, 12, 4);
    tmux_await(tmux, "Too small");
    tmux_resize(tmux, 200, 50);
    tmux_await(tmux, "╭ Source ─");
    tmux_press(tmux, "C-c");
    tmux_assert_restored(tmux);
}

Test(terminal, can_be_suspended_and_resumed)
{
    g_autoptr(Tmux) tmux = tmux_start(80, 24);
    start_viewer(tmux, "", "tree-8");
    tmux_press(tmux, "G");
    tmux_suspend(tmux);
    tmux_resize(tmux, 200, 50);
    tmux_type(tmux, "fg");
    tmux_await(tmux, "╭ Source ─");
    tmux_press(tmux, "Home");
    tmux_await(tmux, "step  0 of 12");
    tmux_press(tmux, "q");
    tmux_assert_restored(tmux);
}

Test(terminal, is_restored_after_termination_and_after_a_crash)
{
    g_autoptr(Tmux) tmux = tmux_start(80, 24);
    tmux_type(tmux, "ulimit -c 0");
    kill(start_viewer(tmux, "", "halo-8"), SIGTERM);
    tmux_assert_restored(tmux);
    kill(start_viewer(tmux, "", "halo-8"), SIGSEGV);
    tmux_assert_restored(tmux);
}

Test(terminal, does_without_colour_and_unicode_and_lets_no_escape_code_through)
{
    g_autoptr(Tmux) tmux = tmux_start(80, 24);
    start_viewer(tmux, "NO_COLOR=1 LC_ALL=C", "crash-2");
    tmux_press(tmux, "G");
    cr_expect(g_str_is_ascii(tmux_await(tmux, "! stopped")));
    g_autofree char *styled = tmux_screen_with_escapes(tmux);
    cr_expect_not(g_regex_match_simple("\\x1b\\[([0-9]+;)*[34][0-8]", styled, 0, 0));
    tmux_press(tmux, "6");
    tmux_await(tmux, "^[]0;hijacked");
    g_autofree char *title = tmux_query(tmux, "#{pane_title}");
    cr_expect_str_neq(title, "hijacked");
}

Test(terminal, sleeps_while_paused)
{
    g_autoptr(Tmux) tmux = tmux_start(80, 24);
    const int process = start_viewer(tmux, "", "halo-8");
    tmux_press(tmux, "Space");
    tmux_await(tmux, "paused");
    bool still = false;
    for (int attempt = 0; attempt < 20 && !still; attempt++) {
        g_autofree char *before = sleep_record(process);
        g_usleep(G_USEC_PER_SEC / 3);
        g_autofree char *after = sleep_record(process);
        still = g_str_equal(before, after) && g_str_has_prefix(after, "State:\tS");
    }
    cr_expect(still);
}
