// What was found wrong with the run, in full.
#include "views/views.h"

#include <string.h>

enum {
    MARGIN = 3,
    TEXT_X = 14,
    WIDEST = 110,
    MOST_SITES = 4,
};

static int draw_labelled(Canvas page, int y, const char *label, const char *text)
{
    const int x = canvas_print(page, MARGIN, y, style_plain(TINT_FAINT), "%s ", label);
    return MAX(y + 1, canvas_paragraph(page, MAX(x, TEXT_X), y, style_plain(TINT_PLAIN), text));
}

static bool repeats_a_line(const GArray *sites, guint index)
{
    const FindingSite *all = (const FindingSite *)sites->data;
    for (guint earlier = 0; earlier < index; earlier++)
        if (all[earlier].line == all[index].line && !g_strcmp0(all[earlier].file, all[index].file))
            return true;
    return false;
}

static int draw_finding(Canvas page, int y, const Sources *sources, const Finding *finding)
{
    const Tint tint = finding->severity == SEVERITY_ERROR ? TINT_BAD : TINT_WARNING;
    const int x = canvas_print(page, MARGIN, y, (Style){tint, STYLE_FILLED | STYLE_BOLD}, " %s ",
                               finding->severity == SEVERITY_ERROR ? "error" : "warning");
    const int after =
        canvas_text(page, x + 1, y, style_bold(tint), finding_class_name(finding->class));
    const char *file = finding->sites->len > 0 ? ((FindingSite *)finding->sites->data)->file : NULL;
    if (file)
        canvas_print(page, after, y, style_plain(TINT_FAINT), " in %s", file);
    y = canvas_paragraph(page, MARGIN, y + 1, style_bold(TINT_PLAIN), finding->message) + 1;
    for (guint index = 0, shown = 0; index < finding->sites->len && shown < MOST_SITES; index++) {
        const FindingSite *site = &g_array_index(finding->sites, FindingSite, index);
        if (!site->file || repeats_a_line(finding->sites, index))
            continue;
        const char *text = sources_line(sources, site->file, site->line);
        g_autofree char *name = g_path_get_basename(site->file);
        const Phrase label = g_strcmp0(site->file, file) == 0 ? narrate("line %d", site->line)
                                                              : narrate("%s:%d", name, site->line);
        y = draw_labelled(page, y, label.text, text ? text + strspn(text, " \t") : "");
        shown++;
    }
    for (guint index = 0; index < finding->details->len; index++) {
        const FindingDetail *detail = &g_array_index(finding->details, FindingDetail, index);
        y = draw_labelled(page, y, detail->label, detail->text);
    }
    return (finding->help ? draw_labelled(page, y, "help", finding->help) : y) + 1;
}

// Returns the row after the last, and gives the row of the chosen finding.
static int draw_page(Canvas page, int y, const Scene *scene, int *chosen_y)
{
    const Recording *recording = scene->moment->timetable->recording;
    if (recording->findings->len == 0) {
        canvas_text(page, MARGIN, y, style_bold(TINT_GOOD),
                    "✓ Nothing was found wrong with this run.");
        y += 2;
    }
    for (guint index = 0; index < recording->findings->len; index++) {
        if ((int)index == scene->player->finding) {
            canvas_put(page, 1, y, style_bold(TINT_ACCENT), U'▶');
            *chosen_y = y;
        }
        y = draw_finding(page, y, recording->sources, recording->findings->pdata[index]);
    }
    for (guint index = 0; index < recording->notes->len; index++)
        y = draw_labelled(page, y, "note", recording->notes->pdata[index]);
    return y;
}

void findings_draw(Canvas canvas, const Scene *scene)
{
    const Canvas page = canvas_area(canvas, 0, 0, MIN(canvas.width - 1, WIDEST), canvas.height);
    int chosen_y = 0;
    const int rows = draw_page((Canvas){.width = page.width}, 1, scene, &chosen_y);
    draw_page(page, 1 - scene_scroll(scene, chosen_y - 1, page.height, rows), scene, &chosen_y);
}
