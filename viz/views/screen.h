// The viewer's whole screen: title and tabs, the view, the caption, the clock and the keys.
#pragma once

#include "scene/canvas.h"
#include "scene/player.h"

// On a blank canvas. Changes only the player's scroll, to keep it in range.
void screen_draw(Canvas canvas, Player *player);
