// A list of labs as an instructor types it.
#pragma once

#include "course/course.h"

// "03,05-08,pi" or "all". Of Lab, borrowed, each once and in the order named. Never empty.
GPtrArray *selection_parse(const Course *course, const char *list, GError **error);
