// The interactive lab's whole screen, laid out for the size of the canvas.
#pragma once

#include "learn/study.h"
#include "scene/canvas.h"

void desk_draw(Canvas canvas, Study *study);
