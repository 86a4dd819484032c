// A run as plain text: every call in the order of time, how it ended, and what was found.
#pragma once

#include "report/timetable.h"

#include <stdio.h>

// The caller checks the stream for errors.
void transcript_write(const Timetable *timetable, FILE *stream);
