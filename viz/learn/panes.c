#include "learn/panes.h"

#include "learn/sheet.h"

enum {
    WIDEST_PROSE = 88
};

static void add_markdown(Page *page, GBytes *file)
{
    const int width = page->width;
    page->width = MIN(width, WIDEST_PROSE);
    page_add_markdown(page, g_bytes_get_data(file, NULL));
    page->width = width;
}

static void write_lesson(Page *page, const Study *study)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) lesson = lab_read(study->lab, "README.md", &error);
    if (lesson)
        add_markdown(page, lesson);
    else
        page_add_wrapped(page, 0, error->message);
}

static void write_solution(Page *page, const Study *study)
{
    const Lab *lab = study->lab;
    g_autoptr(GBytes) source = lab_read_solution(lab, lab->source, NULL);
    if (!source) {
        page_add_wrapped(page, 0, "This course comes without its solutions.");
        return;
    }
    if (!progress_lab_passed(study->progress, lab)) {
        page_add_markdown(page, "# Not yet\n\nThe solution and its debrief appear here once you "
                                "pass this lab. Until then:\n\n"
                                "- `h` gives hints, each plainer than the last.\n"
                                "- `w` shows what a right answer does, without its code.\n"
                                "- `n` skips to another lab. You can come back at any time.\n");
        return;
    }
    g_autoptr(GBytes) debrief = lab_read_solution(lab, "DEBRIEF.md", NULL);
    if (debrief) {
        add_markdown(page, debrief);
        page_add(page, INK_PLAIN, "\n");
    }
    page_add_markdown(page, "## The course's solution");
    page_add(page, INK_PLAIN, "\n");
    page_add_source(page, 0, g_bytes_get_data(source, NULL));
}

static void write_results(Page *page, const Study *study)
{
    const char *report = study->result.report;
    page_add(page, INK_PLAIN, "\n");
    if (report)
        g_string_append(page->text, report);
    else
        page_add(page, INK_FAINT, "Checking %s…", study->lab->source);
}

void panes_draw(Canvas canvas, Study *study, Pane pane)
{
    static void (*const writers[PANE_COUNT])(Page *, const Study *) = {
        [PANE_LESSON] = write_lesson,
        [PANE_RESULTS] = write_results,
        [PANE_SOLUTION] = write_solution,
    };
    if (pane == study->pane)
        study->rows = canvas.height;
    if (pane == PANE_LABS) {
        syllabus_draw(canvas_area(canvas, 1, 0, canvas.width, canvas.height), study);
        return;
    }
    Canvas paper = canvas_area(canvas, 1, 0, canvas.width - 2, canvas.height);
    g_auto(Page) page = sheet_page(paper.width - 1);
    writers[pane](&page, study);
    // A diagram or a table that is just too wide gets the margins.
    if (pane == PANE_LESSON &&
        sheet_measure(canvas.width, page.text->str) < sheet_measure(paper.width, page.text->str))
        paper = canvas;
    const bool passed = pane == PANE_RESULTS && study_situation(study) == SITUATION_PASSED;
    const int above = passed ? banner_draw((Canvas){.width = paper.width}, 1, study) : 0;
    const int total = above + sheet_measure(paper.width, page.text->str);
    const int top = study->scroll[pane] = MAX(MIN(study->scroll[pane], total - paper.height), 0);
    sheet_draw_scrollbar(canvas_area(canvas, canvas.width - 1, 0, 1, canvas.height), top, total);
    if (passed)
        banner_draw(paper, 1 - top, study);
    sheet_draw(paper, above - top, page.text->str);
    if (pane == PANE_RESULTS)
        excerpt_draw(canvas_area(paper, 0, total + 1, paper.width, paper.height), study);
}
