// A private temporary folder for one program: its build, its traces and Open MPI's own files.
#pragma once

#include <glib.h>

typedef struct Box Box;

Box *box_new(GError **error);
const char *box_path(const Box *box);
void box_free(Box *box); // removes the folder and all in it
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Box, box_free)
