// The interactive lab's keys.
#pragma once

#include "learn/study.h"
#include "scene/keys.h"

extern const Binding actions_table[];

void actions_press(Study *study, Key key);

// The keys that matter most just now.
void actions_draw_hints(Canvas line, const Study *study);
