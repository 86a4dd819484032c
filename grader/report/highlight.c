// C source with its comments, keywords and MPI names picked out.
#include "report/page.h"

// Each group has an ink. Literals come first, so that nothing is picked out inside one.
static const char tokens[] =
    "(\"(?:\\\\.|[^\"\\\\\\n])*\"|'(?:\\\\.|[^'\\\\\\n])')"
    "|(//.*|/\\*(?s:.*?)\\*/)"
    "|(\\bMPIX?_\\w+)"
    "|(#\\w+|\\b(?:if|else|for|while|do|switch|case|default|break|continue|return)\\b)";
static const Ink inks[] = {INK_PLAIN, INK_FAINT, INK_CODE, INK_BOLD};

void page_add_source(Page *page, int indent, const char *source)
{
    g_auto(Page) plain = {g_string_new(NULL), FALSE, page->width};
    page_add_lines(&plain, indent, source);
    const char *text = plain.text->str;
    static const GRegex *regex; // a screen asks for every block of every frame
    if (!regex)
        regex = g_regex_new(tokens, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        page_add(page, INK_PLAIN, "%.*s", start - done, text + done);
        page_add(page, inks[g_match_info_get_match_count(match) - 2], "%.*s", end - start,
                 text + start);
        done = end;
    }
    page_add(page, INK_PLAIN, "%s", text + done);
}
