// What the viewer says of a run must be true of MPI.
#include "scene/caption.h"
#include "tests/watch.h"

#include <criterion/criterion.h>

// Every caption from here to the end, a line each.
static char *read_on(Watch *watch)
{
    GString *captions = g_string_new(NULL);
    for (bool over = false; !over; watch_press(watch, ".")) {
        g_autoptr(Moment) moment = player_moment(watch->player);
        Tint tint;
        g_autofree char *caption = caption_write(watch->player, moment, &tint);
        g_string_append_printf(captions, "%s\n", caption);
        cr_expect_leq(canvas_paragraph((Canvas){.width = 78}, 0, 0, style_plain(tint), caption), 2,
                      "too long for 80 columns: %s", caption);
        over = moment->over;
    }
    return g_string_free(captions, FALSE);
}

Test(captions, name_what_really_waits_and_whom_a_collective_takes_in)
{
    static const struct {
        const char *run, *keys, *said;
    } rows[] = {
        {"halo-8", "w", "The MPI_Isend request finishes when it arrives"},
        {"modes-2", "w", "The MPI_Send_init request finishes when it arrives"},
        {"modes-2", "", "Rank 0's MPI_Ssend cannot finish until"},
        {"deadlock-4", "w", "The send in MPI_Sendrecv_replace finishes when it arrives"},
        {"abort-2", "", "no receive on rank 0 ever takes it"},
        {"collectives-4", "", "In this communicator of 2: every rank gets a copy"},
        {"collectives-4", "", "itself included. Displacements place the blocks"},
        {"collectives-4", "", "\nEach rank sends each of its neighbours"},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
        g_autoptr(Watch) watch = watch_open(rows[row].run);
        watch_press(watch, rows[row].keys);
        g_autofree char *captions = read_on(watch);
        cr_expect(strstr(captions, rows[row].said), "no \"%s\" in:\n%s", rows[row].said, captions);
    }
}

Test(captions, do_not_call_a_safe_program_unsafe_for_one_order_of_its_wildcards)
{
    g_autoptr(Watch) watch = watch_open("detour-3");
    watch_press(watch, "w");
    g_autofree char *first = read_on(watch);
    watch_press(watch, "o");
    g_autofree char *second = read_on(watch), *both = g_strconcat(first, second, NULL);
    cr_expect(strstr(both, "proves nothing") && strstr(both, "every rank still finishes"), "%s",
              both);
    cr_expect_null(strstr(both, "With no buffering it locks up"));
}
