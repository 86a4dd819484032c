// assignment.json: what a hosted grader needs to know besides its labs.
#pragma once

#include "course/lab.h"

typedef struct {
    const char *seed;       // private. Both texts are interned
    const char *visibility; // of Gradescope's tests
    int timeout;            // the service's own limit on a submission, in seconds
} Assignment;

char *assignment_text(const Assignment *assignment);
gboolean assignment_load(Assignment *assignment, const char *path, GError **error);

// The same file gets the same values, so a regrade repeats. Any edit draws new ones, so the values
// in one report are of no use to the next attempt.
guint32 assignment_seed(const Assignment *assignment, GBytes *source);
