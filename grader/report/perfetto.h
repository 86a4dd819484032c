// A run in the Trace Event format, which ui.perfetto.dev and chrome://tracing open: a track for
// each rank, a slice for each call, a flow for each message, and an instant for each finding.
#pragma once

#include "report/timetable.h"

#include <stdio.h>

// A logical step is written as a millisecond. The caller checks the stream for errors.
void perfetto_write(const Timetable *timetable, FILE *stream);
