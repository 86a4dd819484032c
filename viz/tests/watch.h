// The viewer on a real recording, without a terminal.
#pragma once

#include "scene/canvas.h"
#include "scene/player.h"

typedef struct {
    Recording *recording;
    Player *player;
    char *screen;
} Watch;

// Runs are named as in viz/build.mk, such as "tree-8". Free the path with g_free.
char *watch_path(const char *run);
Watch *watch_open(const char *run); // paused at the start
void watch_close(Watch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_close)

// Each character is a key; "." steps forward and "," back.
void watch_press(Watch *watch, const char *keys);

// Valid until the next call.
const char *watch_screen(Watch *watch, int width, int height, GlyphSet glyphs);

// Steps forward until the screen at 80 by 24 has the text, and fails the test if it never does.
const char *watch_until(Watch *watch, const char *text);

// Compares with viz/tests/snapshots/NAME.txt. MPILAB_SNAPSHOTS=write replaces the file instead.
void watch_compare(const char *screen, const char *name);
