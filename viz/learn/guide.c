#include "learn/panes.h"

#include "learn/sheet.h"
#include "report/narrate.h"

enum {
    BEAT_MICROSECONDS = 150000
};

// A key is written in braces.
static void draw_advice(Canvas canvas, const char *advice)
{
    g_auto(Page) page = sheet_page(canvas.width);
    g_auto(GStrv) parts = g_strsplit_set(advice, "{}", -1);
    for (int index = 0; parts[index]; index++)
        page_add(&page, index % 2 ? INK_HEADING : INK_PLAIN, "%s", parts[index]);
    sheet_draw(canvas, 0, page.text->str);
}

// A token goes round three ranks for as long as something runs.
static Phrase busy_badge(const char *word)
{
    static const char *const beats[] = {"●○○", "○●○", "○○●"};
    return narrate("%s %s", beats[g_get_monotonic_time() / BEAT_MICROSECONDS % 3], word);
}

static char *advise_fresh(const Study *study)
{
    const char *read = study->pane == PANE_LESSON ? "{space} turns the page" : "{1} shows it";
    return g_strdup_printf("Read the lesson (%s), then press {e} to edit.\n"
                           "Or save %s/%s from any editor.",
                           read, study->lab->id, study->lab->source);
}

static char *advise_failed(const Study *study)
{
    const Result *result = &study->result;
    // A wrong result is cited at its function, which is not where the mistake is.
    const bool placed = result->line > 0 && finding_class_find(result->class) != CLASS_WRONG_RESULT;
    const Phrase place = placed ? narrate("at line %d of", result->line) : narrate("in");
    return g_strdup_printf(
        "%s %s %s.%s\nPress {e} to edit%s%s, or {h} for a hint.", result->class, place.text,
        study->lab->source, study->pane == PANE_RESULTS ? "" : " Pane {2} says why.",
        placed ? " there" : "", result->recorded ? ", {v} to see it happen" : "");
}

static char *advise_passed(const Study *study)
{
    const Lab *next = study_next(study);
    const char *first = lab_has_solution(study->lab) && study->pane != PANE_SOLUTION
                            ? "Press {s} for the debrief and the solution, or {v} to view your run."
                            : "Press {v} to view your run, or {p} for a puzzle.";
    if (!next)
        return g_strdup_printf("%s\nYou have passed every lab. Well done!", first);
    return g_strdup_printf("%s\nThen {n} goes on to: %s", first, next->title);
}

static char *advise_trouble(const Study *study)
{
    if (!g_file_test(study->path, G_FILE_TEST_EXISTS))
        return g_strdup_printf("%s is gone.\nPut it back, or press {e} to begin again from the "
                               "starter.",
                               study->lab->source);
    return g_strdup_printf("mpilab could not check this.%s\nPress {c} to try again.",
                           study->pane == PANE_RESULTS ? "" : " Pane {2} says why.");
}

static char *advise(const Study *study, Phrase *badge, Tint *tint)
{
    const Lab *lab = study->lab;
    *tint = TINT_ACCENT;
    if (study->errand != ERRAND_NONE) {
        *badge = busy_badge("RUNNING");
        return g_strdup("The viewer opens in a moment. Any key cancels it.");
    }
    if (study->pane == PANE_LABS) {
        *badge = narrate("CHOOSE");
        return g_strdup("Pick a lab with {up} and {down}, and open it with {enter}.\n"
                        "Any order will do, and your work is kept. {l} goes back.");
    }
    switch (study_situation(study)) {
    case SITUATION_CHECKING:
        *badge = busy_badge("CHECKING");
        return g_strdup_printf("Building %s, and running it under mpirun.", lab->source);
    case SITUATION_FAILED:
        *tint = TINT_BAD;
        *badge = narrate("✗ %d/%d", study->result.score, lab->points);
        return advise_failed(study);
    case SITUATION_PASSED:
        *tint = TINT_GOOD;
        *badge = narrate("✓ %d/%d", lab->points, lab->points);
        return advise_passed(study);
    case SITUATION_TROUBLE:
        *tint = TINT_WARNING;
        *badge = narrate("! NO SCORE");
        return advise_trouble(study);
    default:
        *badge = narrate("START");
        return advise_fresh(study);
    }
}

void guide_draw(Canvas canvas, const Study *study)
{
    if (study->notice) {
        canvas_paragraph(canvas, 0, 0, style_bold(TINT_WARNING), study->notice);
        return;
    }
    Phrase badge;
    Tint tint;
    g_autofree char *advice = advise(study, &badge, &tint);
    const int x =
        canvas_print(canvas, 0, 0, (Style){tint, STYLE_FILLED | STYLE_BOLD}, " %s ", badge.text) +
        1;
    draw_advice(canvas_area(canvas, x, 0, canvas.width - x, canvas.height), advice);
}
