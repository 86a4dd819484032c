// Text for a terminal or a log, as it is put together.
#pragma once

#include <glib.h>

typedef enum {
    INK_PLAIN,
    INK_BOLD,
    INK_FAINT,
    INK_GOOD,
    INK_WARNING,
    INK_BAD,
    INK_HEADING,
    INK_CODE,
    INK_COUNT,
} Ink;

typedef struct {
    GString *text;
    gboolean colour;
    int width;
} Page;

// Whether standard input and output are a terminal that can show a full screen.
gboolean page_has_screen(void);
gboolean page_colour_is_refused(void); // by NO_COLOR

// In colour only if the descriptor is a terminal and NO_COLOR is not set.
Page page_for(int descriptor);
Page page_for_file(void); // never in colour
void page_clear(Page *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Page, page_clear)

// Both pass their text through text_printable.
void page_add(Page *page, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Goes on from the current column, indents further lines, and ends the last.
void page_add_wrapped(Page *page, int indent, const char *text);
void page_add_lines(Page *page, int indent, const char *text); // likewise, but does not wrap

void page_add_source(Page *page, int indent, const char *source); // likewise, for C
void page_add_flowing(Page *page, int indent, const Page *words); // wraps, and keeps their inks

void page_add_markdown(Page *page, const char *markdown);

// If a page's text has a change of ink at `*at`, moves past it and sets `ink`.
gboolean page_read_ink(const char **at, Ink *ink);
