// The interactive lab's state and all that changes it, apart from drawing and from keys.
#pragma once

#include "course/progress.h"
#include "learn/checker.h"
#include "learn/saves.h"

typedef enum {
    PANE_LESSON,
    PANE_RESULTS,
    PANE_SOLUTION,
    PANE_LABS,
    PANE_COUNT,
} Pane;

// What lies over the panes.
typedef enum {
    PANEL_NONE,
    PANEL_KEYS,
    PANEL_HINTS,
    PANEL_RESET,
} Panel;

// What needs the whole terminal.
typedef enum {
    ERRAND_NONE,
    ERRAND_EDIT,
    ERRAND_WATCH,
    ERRAND_WATCH_SOLUTION,
    ERRAND_PUZZLES,
    ERRAND_QUIT,
} Errand;

typedef enum {
    SITUATION_FRESH, // the starter, or not checked yet
    SITUATION_CHECKING,
    SITUATION_FAILED,
    SITUATION_PASSED,
    SITUATION_TROUBLE,
} Situation;

typedef struct {
    char *workspace;
    Course *course;
    Progress *progress;
    char seed[16]; // one for the sitting, so that a case keeps its values from save to save
    int events;    // a descriptor that is readable when study_update has work
    Checker *checker, *solver;

    // Of the open lab.
    const Lab *lab;
    char *path; // of the student's file
    Saves *saves;
    bool saved; // since it was opened
    Result result;
    gint64 passed_at; // when a save passed it, or 0
    double cheer;     // from 0 to 1 in the moment after that

    Pane pane;              // that has the keys
    Pane reading;           // the lesson or the solution, whichever was last shown
    int scroll[PANE_COUNT]; // drawing keeps it in range
    int rows;               // that a pane showed last
    int cursor;             // among the labs
    Panel panel;
    Errand errand;
    char *notice; // until the next key; or NULL
} Study;

// `lab` is a name, or NULL for the one whose folder this is, or else the student's current one.
Study *study_open(const char *workspace, const char *course, const char *lab, GError **error);
void study_free(Study *study); // leaves nothing running
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

// Looks for a save and for a verdict, without waiting. True if there is something new to draw.
bool study_update(Study *study);
int study_patience(const Study *study); // milliseconds until it should be called again

Situation study_situation(const Study *study);
const Lab *study_next(const Study *study); // or NULL
int study_line(const Study *study);        // to edit: the failing one, or else the first TODO

// An errand that needs a run is handed out only once that is there. Asking again withdraws it.
void study_ask(Study *study, Errand errand);
Errand study_take_errand(Study *study);

void study_notify(Study *study, const char *format, ...) G_GNUC_PRINTF(2, 3);
void study_show(Study *study, Pane pane);
void study_scroll(Study *study, int rows); // or moves among the labs
void study_open_lab(Study *study, const Lab *lab);
void study_restore_lab(Study *study); // hands it out if its file is not there: new, or deleted
void study_check(Study *study);
void study_hint(Study *study); // opens the hints, or if they are open adds the next
void study_reset(Study *study);
