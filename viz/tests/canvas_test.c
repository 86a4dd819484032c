#include "scene/keys.h"

#include <criterion/criterion.h>

static const Style plain = {0};

static void assert_shows(Canvas canvas, GlyphSet set, const char *expected)
{
    g_autofree char *text = canvas_to_text(canvas, set);
    cr_assert_str_eq(text, expected);
}

Test(canvas, keeps_control_codes_and_bad_bytes_out)
{
    g_auto(Canvas) canvas = canvas_new(20, 1);
    canvas_text(canvas, 0, 0, plain, "a\033[2J\xff\xc2\x9b\tb\nc");
    assert_shows(canvas, GLYPHS_UNICODE, "a?[2J?? b\n");
}

Test(canvas, marks_text_that_is_cut_off)
{
    g_auto(Canvas) canvas = canvas_new(8, 2);
    canvas_text(canvas_area(canvas, 1, 0, 5, 1), 0, 0, plain, "MPI_Send");
    canvas_text(canvas, 0, 1, plain, "MPI_Send");
    assert_shows(canvas, GLYPHS_UNICODE, " MPI_…\nMPI_Send\n");
}

Test(canvas, wide_glyphs_keep_columns_in_line)
{
    g_auto(Canvas) canvas = canvas_new(8, 1);
    canvas_text(canvas, 0, 0, plain, "环形é|");
    assert_shows(canvas, GLYPHS_ASCII, "? ? e|\n");
    canvas_put(canvas, 1, 0, plain, 'x');
    assert_shows(canvas, GLYPHS_UNICODE, " x形é|\n");
}

Test(canvas, wraps_at_spaces_and_splits_long_words)
{
    g_auto(Canvas) canvas = canvas_new(7, 4);
    cr_assert_eq(canvas_paragraph(canvas, 0, 0, plain, "one two MPI_Sendrecv\nend"), 4);
    assert_shows(canvas, GLYPHS_UNICODE, "one two\nMPI_Sen\ndrecv\nend\n");
}

Test(canvas, lines_join)
{
    g_auto(Canvas) canvas = canvas_new(5, 3);
    canvas_frame(canvas, plain, STROKE_LIGHT, NULL);
    canvas_line(canvas, 2, 0, 2, 2, plain, STROKE_LIGHT);
    assert_shows(canvas, GLYPHS_UNICODE, "╭─┬─╮\n│ │ │\n╰─┴─╯\n");
    assert_shows(canvas, GLYPHS_ASCII, "+-+-+\n| | |\n+-+-+\n");
}

Test(keys, the_last_hint_outlasts_the_others)
{
    const Binding table[] = {
        {1, {'p'}, "p", "play", "play"},
        {2, {'s', 'S'}, "s", "step", "step"},
        {3, {'?'}, "?", "keys", "keys"},
        {0},
    };
    g_auto(Canvas) canvas = canvas_new(18, 1);
    keys_draw_hints(canvas, table);
    assert_shows(canvas, GLYPHS_UNICODE, " p play  ? keys\n");
    cr_assert_eq(keys_find(table, 'S'), 2);
    cr_assert_eq(keys_find(table, PRESS_NONE), 0);
}
