#include "report/page.h"

#include "diagnose/text.h"

#include <sys/ioctl.h>
#include <unistd.h>

enum {
    USUAL_WIDTH = 80,
    NARROWEST = 40,
    WIDEST = 110, // longer lines are hard to read
};

Page page_for(int descriptor)
{
    struct winsize size;
    const gboolean sized = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    const char *no_colour = g_getenv("NO_COLOR");
    return (Page){
        .text = g_string_new(NULL),
        .colour = isatty(descriptor) && !(no_colour && *no_colour) &&
                  g_strcmp0(g_getenv("TERM"), "dumb") != 0,
        .width = sized ? CLAMP(size.ws_col, NARROWEST, WIDEST) : USUAL_WIDTH,
    };
}

void page_clear(Page *page)
{
    g_string_free(page->text, TRUE);
}

void page_add(Page *page, Ink ink, const char *format, ...)
{
    static const char *const codes[] = {[INK_BOLD] = "1",
                                        [INK_FAINT] = "2",
                                        [INK_GOOD] = "1;32",
                                        [INK_WARNING] = "1;33",
                                        [INK_BAD] = "1;31"};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = text_printable(raw, -1);
    if (page->colour && ink != INK_PLAIN)
        g_string_append_printf(page->text, "\033[%sm%s\033[0m", codes[ink], text);
    else
        g_string_append(page->text, text);
}

static int current_column(const Page *page)
{
    const char *newline = memrchr(page->text->str, '\n', page->text->len);
    int column = 0;
    for (const char *at = newline ? newline + 1 : page->text->str; *at; at = g_utf8_next_char(at))
        if (*at == '\033')
            at += strcspn(at, "m");
        else
            column++;
    return column;
}

void page_add_wrapped(Page *page, int indent, const char *text)
{
    g_autofree char *printable = text_printable(text, -1);
    g_auto(GStrv) words = g_strsplit_set(printable, " \n", -1);
    int column = current_column(page);
    for (char **word = words; *word; word++) {
        const int length = (int)g_utf8_strlen(*word, -1);
        if (word != words && column + 1 + length > page->width) {
            g_string_append_printf(page->text, "\n%*s", indent, "");
            column = indent;
        } else if (word != words) {
            g_string_append_c(page->text, ' ');
            column++;
        }
        g_string_append(page->text, *word);
        column += length;
    }
    g_string_append_c(page->text, '\n');
}

void page_add_lines(Page *page, int indent, const char *text)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    for (char **line = lines; *line; line++)
        page_add(page, INK_PLAIN, "%*s%s%s", line == lines || !**line ? 0 : indent, "", *line,
                 line[1] ? "\n" : "");
    page_add(page, INK_PLAIN, "\n");
}

// A lesson is written to be read as it is, so only its headings and fences change.
void page_add_markdown(Page *page, const char *markdown)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(markdown));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    gboolean in_code = FALSE;
    for (char **line = lines; *line; line++) {
        const size_t level = strspn(*line, "#");
        if (g_str_has_prefix(*line + strspn(*line, " "), "```")) {
            in_code = !in_code;
        } else if (!in_code && level > 0 && (*line)[level] == ' ') {
            const char *title = *line + level + 1;
            g_autofree char *rule = g_strnfill(g_utf8_strlen(title, -1), level == 1 ? '=' : '-');
            page_add(page, INK_BOLD, "%s", title);
            page_add(page, INK_PLAIN, "\n%s\n", rule);
        } else {
            page_add(page, INK_PLAIN, "%s%s\n", in_code && **line ? "    " : "", *line);
        }
    }
}
