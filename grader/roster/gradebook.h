// The gradebook that an instructor exported from Canvas, Moodle or Blackboard, with one column to
// fill in. Every other cell stays as it was.
#pragma once

#include "roster/roster.h"

typedef struct {
    const char *path;
    const char *column;  // its title, with or without what the system adds; NULL for "Grade"
    const char *maximum; // in place of the one in the file; or NULL
} GradebookRequest;

typedef struct Gradebook Gradebook;

// Finds every fault that would stop gradebook_write, and notes each student who has no row and
// each row that has no student.
Gradebook *gradebook_read(const GradebookRequest *request, Roster *roster, GError **error);
void gradebook_free(Gradebook *gradebook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gradebook, gradebook_free)

// Totals are scaled to the column's maximum. An unknown total and an excused cell change nothing.
gboolean gradebook_write(Gradebook *gradebook, const char *path, GError **error);
