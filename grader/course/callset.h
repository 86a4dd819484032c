// Sets of MPI calls, as a lab's rules write them.
#pragma once

#include "trace/calls.h"

#include <glib.h>

typedef struct {
    bool has[CALL_COUNT];
} CallSet;

// Adds the words of `text`, which spaces or '|' separate. A word is a call ("MPI_Send"), a pattern
// ("MPI_Type_*") or a group ("collectives"); "-word" takes calls out again.
gboolean callset_add(CallSet *set, const char *text, GError **error);

// Whether the call sends, receives or is a collective, in any form.
bool callset_communicates(CallId call);
