// The viewer, as one call that another screen can make.
#pragma once

#include "report/timetable.h"
#include "views/terminal.h"

// Plays the recording until the user leaves. After Ctrl-C, terminal_read says so again.
void viewer_run(Terminal *terminal, const Recording *recording, Timing timing);
