#include "roster/sheet.h"

#include "course/files.h"
#include "roster/unpack.h"

#include <csv.h>
#include <glib/gstdio.h>

#define MARK "\xef\xbb\xbf"

enum {
    LARGEST_MIB = 32
};

Sheet *sheet_new(void)
{
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref), ',', FALSE,
                     "\n"};
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    g_ptr_array_unref(sheet->rows);
    g_free(sheet);
}

void sheet_add_row(Sheet *sheet)
{
    g_ptr_array_add(sheet->rows, g_ptr_array_new_with_free_func(g_free));
}

static GPtrArray *last_row(const Sheet *sheet)
{
    return sheet->rows->pdata[sheet->rows->len - 1];
}

void sheet_add(Sheet *sheet, const char *text)
{
    const char first = text[strspn(text, " \t\r\n")];
    g_ptr_array_add(last_row(sheet),
                    g_strconcat(first && strchr("=+-@", first) ? "'" : "", text, NULL));
}

guint sheet_width(const Sheet *sheet, guint row)
{
    return ((GPtrArray *)sheet->rows->pdata[row])->len;
}

char *sheet_cell(const Sheet *sheet, guint row, int column)
{
    const GPtrArray *cells = sheet->rows->pdata[row];
    g_auto(GStrv) parts = // a no-break space is a space
        g_strsplit(column >= 0 && (guint)column < cells->len ? cells->pdata[column] : "",
                   "\xc2\xa0", -1);
    return g_strstrip(g_strjoinv(" ", parts));
}

void sheet_set(Sheet *sheet, guint row, int column, const char *text)
{
    GPtrArray *cells = sheet->rows->pdata[row];
    while (cells->len <= (guint)column)
        g_ptr_array_add(cells, g_strdup(""));
    g_free(cells->pdata[column]);
    cells->pdata[column] = g_strdup(text);
}

int sheet_find(const Sheet *sheet, guint row, const char *title)
{
    for (int column = 0; (guint)column < sheet_width(sheet, row); column++) {
        g_autofree char *cell = sheet_cell(sheet, row, column);
        if (g_ascii_strcasecmp(cell, title) == 0)
            return column;
    }
    return -1;
}

gboolean sheet_number(const char *text, double *number)
{
    if (!g_regex_match_simple("^(?![1-9]\\d{0,2}[.,]\\d{3}$)(\\d{1,9}([.,]\\d+)?|[.,]\\d+)$", text,
                              G_REGEX_RAW, 0))
        return FALSE;
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    *number = g_ascii_strtod(plain, NULL);
    return TRUE;
}

typedef struct {
    Sheet *sheet;
    int ended_by; // the last row
} Parse;

static void take_cell(void *bytes, size_t size, void *data)
{
    g_ptr_array_add(last_row(((Parse *)data)->sheet), g_strndup(size ? bytes : "", size));
}

static void end_row(int ending, void *data)
{
    Parse *parse = data;
    if (ending == '\n' && parse->ended_by == '\r' && last_row(parse->sheet)->len == 0)
        parse->sheet->line_end = "\r\n";
    else
        sheet_add_row(parse->sheet);
    parse->ended_by = ending;
}

static int keep_spaces(unsigned char byte G_GNUC_UNUSED)
{
    return 0;
}

// As far as it is well formed.
static Sheet *parse_with(const char *text, char separator, gboolean *whole)
{
    Parse parse = {sheet_new(), 0};
    parse.sheet->separator = separator;
    parse.sheet->marked = g_str_has_prefix(text, MARK);
    text += parse.sheet->marked ? strlen(MARK) : 0;
    sheet_add_row(parse.sheet);
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, keep_spaces);
    *whole = csv_parse(&parser, text, strlen(text), take_cell, end_row, &parse) == strlen(text) &&
             csv_fini(&parser, take_cell, end_row, &parse) == 0;
    csv_free(&parser);
    if (*whole)
        g_ptr_array_set_size(parse.sheet->rows, (int)parse.sheet->rows->len - 1);
    return parse.sheet;
}

// How many separators are in rows as wide as the first of three cells or more. Decimal commas split
// a file's figures too, but not its header.
static guint fitness(const Sheet *sheet)
{
    guint header = 0, count = 0;
    for (guint row = 0; row < sheet->rows->len; row++) {
        header = header < 3 ? MAX(header, sheet_width(sheet, row)) : header;
        count += header >= 3 && sheet_width(sheet, row) == header ? header - 1 : 0;
    }
    return count;
}

static GBytes *read_text(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > LARGEST_MIB << 20) {
        g_set_error(error, ROSTER_ERROR, 0, "%s is over %d MiB", path, LARGEST_MIB);
        return NULL;
    }
    g_autoptr(GBytes) bytes = files_read(path, error);
    if (bytes && strlen(g_bytes_get_data(bytes, NULL)) != g_bytes_get_size(bytes)) {
        g_set_error(error, ROSTER_ERROR, 0, "%s is a workbook or UTF-16 text; save it as CSV UTF-8",
                    path);
        return NULL;
    }
    return g_steal_pointer(&bytes);
}

Sheet *sheet_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = read_text(path, error);
    if (!bytes)
        return NULL;
    g_autoptr(Sheet) best = NULL;
    gboolean best_whole = FALSE;
    for (const char *separator = ",;\t"; *separator; separator++) {
        gboolean whole;
        g_autoptr(Sheet) sheet = parse_with(g_bytes_get_data(bytes, NULL), *separator, &whole);
        if (!best || fitness(sheet) > fitness(best)) {
            g_clear_pointer(&best, sheet_free);
            best = g_steal_pointer(&sheet);
            best_whole = whole;
        }
    }
    if (best_whole)
        return g_steal_pointer(&best);
    g_set_error(error, ROSTER_ERROR, 0,
                "%s, row %u: a quotation mark is out of place; one must begin and end its cell",
                path, best->rows->len);
    return NULL;
}

static void write_cell(GString *text, const char *cell, char separator)
{
    // A spreadsheet in another locale would split at a semicolon.
    if (!strpbrk(cell, "\";\t\r\n") && !strchr(cell, separator)) {
        g_string_append(text, cell);
        return;
    }
    const gsize start = text->len, size = csv_write(NULL, 0, cell, strlen(cell));
    g_string_set_size(text, start + size);
    csv_write(text->str + start, size, cell, strlen(cell));
}

gboolean sheet_write(const Sheet *sheet, const char *path, GError **error)
{
    GString *text = g_string_new(sheet->marked ? MARK : "");
    for (guint row = 0; row < sheet->rows->len; row++) {
        const GPtrArray *cells = sheet->rows->pdata[row];
        for (guint column = 0; column < cells->len; column++) {
            if (column > 0)
                g_string_append_c(text, sheet->separator);
            write_cell(text, cells->pdata[column], sheet->separator);
        }
        g_string_append(text, sheet->line_end);
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    return files_write(path, bytes, error);
}
