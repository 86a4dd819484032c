// The parts of the interactive lab's screen. Each draws on a blank canvas of any size.
#pragma once

#include "learn/study.h"
#include "scene/canvas.h"

// A pane keeps its own scroll in range, and its last column is for a scrollbar.
void panes_draw(Canvas canvas, Study *study, Pane pane);
void syllabus_draw(Canvas canvas, Study *study);

// Over the results of a lab that is passed. Returns the rows that it took; y may be negative.
int banner_draw(Canvas canvas, int y, const Study *study);

// Where the student stands, and what to do next, in two rows.
void guide_draw(Canvas canvas, const Study *study);

void panels_draw(Canvas canvas, const Study *study);
