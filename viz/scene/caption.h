// A sentence or two that says what is happening on the screen, and why.
#pragma once

#include "scene/player.h"

// Free with g_free.
char *caption_write(const Player *player, const Moment *moment, Tint *tint);
