// A class: who handed in what, and where each piece of work stands. Names, paths and notes are
// printable UTF-8 on one line.
#pragma once

#include "course/course.h"
#include "roster/naming.h"
#include "roster/unpack.h"

// X(name, its word in reports)
#define STANDING_TABLE(X)                                            \
    X(PENDING, "pending") /* a file is chosen, and not yet judged */ \
    X(GRADED, "graded")                                              \
    X(MISSING, "missing")     /* nothing that could be it */         \
    X(UNMATCHED, "unmatched") /* only files of other names */        \
    X(AMBIGUOUS, "ambiguous")                                        \
    X(UNREADABLE, "unreadable")                                      \
    X(FAILED, "grader-error")

typedef enum {
#define X(name, word) STANDING_##name,
    STANDING_TABLE(X)
#undef X
} Standing;

typedef struct {
    char *path;         // below the student's folder, as they named it
    char *stem;         // see naming_stem; NULL if it is no C file
    const Entry *entry; // the roster's
    char *series;       // see Label
    guint64 attempt;
} Upload;

typedef struct {
    gboolean known;
    double points;
} Score;

// One student's answer to one lab.
typedef struct {
    const Lab *lab;
    Standing standing;
    char *detail;   // for the instructor: why it stands so, or what was passed over; or NULL
    char *path;     // of the chosen file; or NULL
    GBytes *source; // likewise
    Score judged, overridden;
    char *reason; // of an override; or NULL
    // The last score that differed or came from another revision of the lab.
    Score previous;
    char *previous_revision;
    gboolean changed;    // since the results were last written
    GPtrArray *mistakes; // of Mistake, one for each failed task
} Work;

typedef struct {
    char *task, *class, *message;
} Mistake;

typedef struct {
    char *id; // also safe as a file's name
    char *name;
    char *feedback; // see Label
    gboolean late;
    GPtrArray *uploads; // of Upload
    GPtrArray *works;   // of Work, one for each of the roster's labs
    GPtrArray *notes;   // of char *, for the instructor
} Student;

typedef struct {
    Lms lms;
    GPtrArray *labs;     // of Lab, borrowed
    GPtrArray *students; // in order of id
    GPtrArray *notes;    // of char *, about no student
    GPtrArray *entries;
} Roster;

// Every work is as yet missing: see choose.h. Fails if there is no student.
Roster *roster_read(const char *path, GPtrArray *labs, GError **error);
Roster *roster_read_one(const char *path, GPtrArray *labs,
                        GError **error); // all of it is one student's
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

Student *roster_find(const Roster *roster, const char *id, GError **error);
int roster_points(const Roster *roster); // the most that a student can get

void roster_note(GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);

// `detail` may be NULL.
void work_settle(Work *work, Standing standing, const char *detail);
void work_take(Work *work, const char *path, GBytes *source); // makes it pending
void work_add_mistake(Work *work, const char *task, const char *class, const char *message);
Score work_score(const Work *work);
const char *work_status(const Work *work); // its standing's word, or "overridden"

// Missing work adds nothing. Unknown while any work is in doubt, or if none has a score.
Score student_total(const Student *student);

char *score_text(Score score); // "7.5"; empty if unknown

// Each thing that the instructor should look at; missing work, which needs no decision, comes last.
// `student` and `work` may be NULL.
typedef void Notice(const Student *student, const Work *work, const char *text, void *data);
void roster_list_notices(const Roster *roster, Notice *notice, void *data);
