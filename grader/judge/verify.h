// Proves that a lab is complete and that its judge tells right from wrong. docs/authoring.md lists
// the checks.
#pragma once

#include "course/course.h"
#include "judge/verdict.h"

typedef struct {
    const Course *course;
    guint32 seed;
    int repeats; // each answer is judged with this many seeds, counting up
    // Called for each thing checked. `problem` is NULL if all is well. The finding, with the
    // sources that it cites, is what the subject got; it may be NULL.
    void (*tell)(const char *subject, const char *problem, const Finding *finding,
                 const Sources *sources, void *data);
    void *data;
} Verification;

// Fails only where judge_lab would.
gboolean verify_lab(const Verification *verification, const Lab *lab, GError **error);
