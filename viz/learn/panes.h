// The parts of the interactive lab's screen. Each draws on a blank canvas of any size.
#pragma once

#include "learn/study.h"
#include "scene/canvas.h"

// A pane keeps its own scroll in range, and has its own margin and scrollbar.
void panes_draw(Canvas canvas, Study *study, Pane pane);
void syllabus_draw(Canvas canvas, Study *study);

// Over the results of a lab that is passed. Returns the next free row; y may be negative.
int banner_draw(Canvas canvas, int y, const Study *study);

// As much of the student's file as fits, round the line to edit.
void excerpt_draw(Canvas canvas, const Study *study);

// Where the student stands, and what to do next, in two rows.
void guide_draw(Canvas canvas, const Study *study);

void panels_draw(Canvas canvas, const Study *study);
