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
} Ink;

typedef struct {
    GString *text;
    gboolean colour;
    int width;
} Page;

// In colour only if the descriptor is a terminal and NO_COLOR is not set.
Page page_for(int descriptor);
void page_clear(Page *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Page, page_clear)

// Both pass their text through text_printable.
void page_add(Page *page, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Goes on from the current column, indents further lines, and ends the last.
void page_add_wrapped(Page *page, int indent, const char *text);
void page_add_lines(Page *page, int indent, const char *text); // likewise, but does not wrap

void page_add_markdown(Page *page, const char *markdown);
