// A run's timeline as a picture: a lane for each rank, an arrow for each message, waiting shaded,
// and the critical path or the deadlock's cycle. A long run is cut to the part around its first
// finding, or to its start, and the picture says so.
#pragma once

#include "report/timetable.h"

// One <svg> element with no ids, styles or scripts, so it is a file by itself and several can be
// put in one page. All text is escaped. Free with g_free.
char *svg_timeline(const Timetable *timetable);

// The same in logical time, and without buffering where that is what the first error is about.
char *svg_recording(const Recording *recording);
