// What the web pages share. A page loads nothing and runs nothing.
#pragma once

#include <glib.h>

GString *html_begin(const char *title);
char *html_end(GString *page); // frees the page, and returns its text

// The format is markup, and every argument becomes text. Arguments must be valid UTF-8.
void html_add(GString *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
