// What takes over the terminal for a while: the editor, the viewer and the puzzles.
#pragma once

#include "learn/study.h"
#include "views/terminal.h"

// What goes wrong becomes the study's notice.
void errands_run(Terminal *terminal, Study *study, Errand errand);

// The words that open a file at a line. `editor` is split as by a shell, but not run by one.
GStrv errands_editor_command(const char *editor, const char *path, int line, GError **error);
