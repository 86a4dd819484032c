// overrides.csv: the instructor's own decisions, which every run reads and none rewrites.
#pragma once

#include "roster/roster.h"

// If there is no such file, makes one with only a header. Errors name the row.
gboolean overrides_apply(const char *path, Roster *roster, const Course *course, GError **error);
