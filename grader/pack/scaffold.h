// Starts labs in a course of one's own. The folder need not exist, and no file is ever replaced.
#pragma once

#include "pack/contents.h"

// A small lab that passes `verify`. `name` is "stencil", for the next free number, or "07-stencil".
// `kind` is as in lab.ini. Returns the id.
char *scaffold_lab(const char *course, const char *name, const char *kind, GError **error);

// Copies labs of another course, with their solutions.
gboolean scaffold_copy(const char *course, const Contents *contents, GError **error);
