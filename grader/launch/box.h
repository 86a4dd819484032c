// A private temporary folder for one program: its build, its traces and Open MPI's own files.
#pragma once

#include <glib.h>

typedef struct Box Box;

// In TMPDIR if that is set; otherwise in /dev/shm or /tmp.
Box *box_new(GError **error);
Box *box_new_inside(const Box *outer, GError **error); // free it before the outer one
const char *box_path(const Box *box);
void box_free(Box *box); // removes the folder and all in it
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Box, box_free)

// A path in the box that this has not returned before, ending in `name`. Free with g_free.
char *box_fresh_path(Box *box, const char *name);
