#include "learn/actions.h"

typedef enum {
    ACTION_OPEN = 1,
    ACTION_DOWN,
    ACTION_UP,
    ACTION_PAGE_DOWN,
    ACTION_PAGE_UP,
    ACTION_TOP,
    ACTION_BOTTOM,
    ACTION_EDIT,
    ACTION_HINT,
    ACTION_WATCH,
    ACTION_WATCH_SOLUTION,
    ACTION_SOLUTION,
    ACTION_NEXT,
    ACTION_LABS,
    ACTION_NEXT_PANE,
    ACTION_PREVIOUS_PANE,
    ACTION_PICK_PANE,
    ACTION_BACK,
    ACTION_CHECK,
    ACTION_RESET,
    ACTION_PUZZLES,
    ACTION_QUIT,
    ACTION_HELP,
} Action;

enum {
    ALL_ROWS = 1 << 20
};

const Binding actions_table[] = {
    {ACTION_DOWN, {PRESS_DOWN, 'j'}, "up down", "scroll, or choose a lab", NULL},
    {ACTION_UP, {PRESS_UP, 'k'}, NULL, NULL, NULL},
    {ACTION_OPEN, {PRESS_ENTER}, "enter", "open the chosen lab", "open"},
    {ACTION_PAGE_DOWN, {' ', PRESS_PAGE_DOWN}, "space", "a page down", "page"},
    {ACTION_PAGE_UP, {'b', PRESS_PAGE_UP}, "b", "a page up", NULL},
    {ACTION_TOP, {'g', PRESS_HOME}, "g G", "go to the top, the end", NULL},
    {ACTION_BOTTOM, {'G', PRESS_END}, NULL, NULL, NULL},
    {ACTION_EDIT, {'e'}, "e", "edit, at the failing line", "edit"},
    {ACTION_HINT, {'h'}, "h", "hints; again for the next", "hint"},
    {ACTION_WATCH, {'v'}, "v", "view your program's run", "view run"},
    {ACTION_WATCH_SOLUTION, {'w'}, "w", "watch a right answer run", "watch goal"},
    {ACTION_SOLUTION, {'s'}, "s", "solution and debrief", "solution"},
    {ACTION_NEXT, {'n'}, "n", "go on to the next lab", "next"},
    {ACTION_LABS, {'l'}, "l", "list the labs", "labs"},
    {ACTION_NEXT_PANE, {PRESS_TAB, PRESS_RIGHT}, "tab 1-4", "change the pane", NULL},
    {ACTION_PREVIOUS_PANE, {PRESS_BACK_TAB, PRESS_LEFT}, NULL, NULL, NULL},
    {ACTION_PICK_PANE, {'1', '2'}, NULL, NULL, NULL},
    {ACTION_PICK_PANE, {'3', '4'}, NULL, NULL, NULL},
    {ACTION_BACK, {PRESS_ESCAPE}, NULL, NULL, NULL},
    {ACTION_CHECK, {'c'}, "c", "check again", NULL},
    {ACTION_RESET, {'r'}, "r", "start the lab again", NULL},
    {ACTION_PUZZLES, {'p'}, "p", "puzzles: predict a run", NULL},
    {ACTION_QUIT, {'q', PRESS_INTERRUPT}, "q", "quit", "quit"},
    {ACTION_HELP, {'?'}, "?", "this list", "keys"},
    {0},
};

static bool matters_now(const Study *study, Action action)
{
    const bool passed = study_situation(study) == SITUATION_PASSED;
    const bool listing = study->pane == PANE_LABS;
    switch (action) {
    case ACTION_OPEN:
        return listing;
    case ACTION_HINT:
    case ACTION_WATCH_SOLUTION:
        return !listing && !passed;

    case ACTION_SOLUTION:
    case ACTION_NEXT:
        return !listing && passed;
    case ACTION_EDIT:
    case ACTION_WATCH:
    case ACTION_LABS:
        return !listing;
    default:
        return true;
    }
}

void actions_draw_hints(Canvas line, const Study *study)
{
    Binding chosen[G_N_ELEMENTS(actions_table)] = {0}, *end = chosen;
    for (const Binding *row = actions_table; row->action; row++)
        if (matters_now(study, row->action))
            *end++ = *row;
    keys_draw_hints(line, chosen);
}

static void move(Study *study, Action action, Key key)
{
    const int page = MAX(study->rows - 2, 1);
    switch (action) {
    case ACTION_DOWN:
    case ACTION_UP:
        study_scroll(study, action == ACTION_DOWN ? 1 : -1);
        break;
    case ACTION_PAGE_DOWN:
    case ACTION_PAGE_UP:
        study_scroll(study, action == ACTION_PAGE_DOWN ? page : -page);
        break;
    case ACTION_TOP:
    case ACTION_BOTTOM:
        study_scroll(study, action == ACTION_BOTTOM ? ALL_ROWS : -ALL_ROWS);
        break;
    case ACTION_NEXT_PANE:
    case ACTION_PREVIOUS_PANE:
        study_show(study,
                   (study->pane + (action == ACTION_NEXT_PANE ? 1 : PANE_COUNT - 1)) % PANE_COUNT);
        break;
    case ACTION_PICK_PANE:
        study_show(study, key - '1');
        break;
    case ACTION_SOLUTION:
        study_show(study, PANE_SOLUTION);
        break;
    case ACTION_LABS:
        study_show(study, study->pane == PANE_LABS ? study->reading : PANE_LABS);
        break;
    case ACTION_BACK:
        study_show(study, PANE_LESSON);
        break;
    default:
        break;
    }
}

static void act(Study *study, Action action, Key key)
{
    switch (action) {
    case ACTION_OPEN:
        if (study->pane == PANE_LABS)
            study_open_lab(study, study->course->labs->pdata[study->cursor]);
        else
            study_scroll(study, 1);
        break;
    case ACTION_NEXT:
        if (study_next(study))
            study_open_lab(study, study_next(study));
        else
            study_notify(study, "You have passed every other lab.");
        break;
    case ACTION_CHECK:
        study->saved = true;
        study_show(study, PANE_RESULTS);
        study_check(study);
        break;
    case ACTION_RESET:
    case ACTION_HELP:
        study->panel = action == ACTION_RESET ? PANEL_RESET : PANEL_KEYS;
        break;
    default:
        move(study, action, key);
    }
}

static Errand errand_of(Action action)
{
    static const Errand errands[ACTION_HELP + 1] = {
        [ACTION_EDIT] = ERRAND_EDIT,
        [ACTION_WATCH] = ERRAND_WATCH,
        [ACTION_WATCH_SOLUTION] = ERRAND_WATCH_SOLUTION,
        [ACTION_PUZZLES] = ERRAND_PUZZLES,
        [ACTION_QUIT] = ERRAND_QUIT,
    };
    return errands[action];
}

void actions_press(Study *study, Key key)
{
    if (key == PRESS_NONE)
        return;
    const Action action = keys_find(actions_table, key);
    const Panel panel = study->panel;
    g_clear_pointer(&study->notice, g_free);
    if (action == ACTION_HINT && panel != PANEL_RESET) {
        study_ask(study, ERRAND_NONE);
        study_hint(study);
        return;
    }
    // Any key closes a panel. One that could mean "close it" or "no" does nothing more.
    study->panel = PANEL_NONE;
    const bool spent = panel == PANEL_RESET ||
                       (panel != PANEL_NONE && (action == ACTION_QUIT || action == ACTION_BACK ||
                                                action == ACTION_HELP || action == ACTION_OPEN));
    study_ask(study, spent ? ERRAND_NONE : errand_of(action));
    if (panel == PANEL_RESET && (key == 'y' || key == 'Y'))
        study_reset(study);
    if (!spent)
        act(study, action, key);
}
