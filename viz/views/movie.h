// The stage as an animated SVG, for slides and web pages: the viewer's own screen, frame by frame.
// A program that does not animate shows the last frame.
#pragma once

#include "report/timetable.h"

#include <stdio.h>

// It lasts a minute at most, and a longer run is cut off there. The caller checks the stream.
void movie_write(const Timetable *timetable, FILE *stream);
