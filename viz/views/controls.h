// The viewer's keys.
#pragma once

#include "scene/keys.h"
#include "scene/player.h"

extern const Binding controls_table[];

// False if the key means "leave the viewer".
bool controls_press(Player *player, Key key);
