#include "report/html.h"

static const char style[] =
    "body{font:16px/1.5 system-ui,sans-serif;color:#1c2128;background:#fff;max-width:62rem;"
    "margin:2rem auto;padding:0 1rem;overflow-wrap:break-word}\n"
    "h1{margin-bottom:0}h2{margin-top:2.5rem;border-bottom:1px solid #d0d7de}\n"
    "h2 .score{float:right}a{color:#0550ae}\n"
    "table{border-collapse:collapse;margin:1rem 0}.wide{overflow-x:auto}\n"
    "td,th{padding:.25rem .75rem;border-bottom:1px solid #e4e8ec;text-align:left;"
    "vertical-align:top}\n"
    ".number{text-align:right;font-variant-numeric:tabular-nums;white-space:nowrap}\n"
    ".word{white-space:nowrap}\n"
    ".good{color:#116329}.bad{color:#b3261e}.doubt{color:#7d4e00}.faint{color:#59636e}\n"
    "pre{font:13px/1.45 ui-monospace,monospace;background:#f6f8fa;padding:.75rem;"
    "border-radius:6px;white-space:pre-wrap;tab-size:4}\n"
    "pre.error{border-left:4px solid #b3261e}pre.warning{border-left:4px solid #bf8700}\n"
    "pre i{font-style:normal;color:#59636e;user-select:none}mark{background:#ffd8d3}\n"
    "figure{margin:1rem 0;overflow-x:auto}summary{cursor:pointer}\n"
    ".bar{display:inline-block;height:.9em;background:#4c78c2;margin-right:.4em}\n"
    ".chart{width:100%;max-width:36rem}.chart td{border:0;padding:.1rem .5rem}\n"
    ".chart td+td{width:100%}\n";

void html_add(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, markup);
}

GString *html_begin(const char *title)
{
    GString *page = g_string_new(NULL);
    html_add(page,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" "
             "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<title>%s</title>\n<style>\n",
             title);
    g_string_append(page, style);
    html_add(page, "</style>\n</head>\n<body>\n<h1>%s</h1>\n", title);
    return page;
}

char *html_end(GString *page)
{
    g_string_append(page, "</body>\n</html>\n");
    return g_string_free(page, FALSE);
}
