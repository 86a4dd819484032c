// The mpirun command, with settings that make it start fast and work on any single machine.
#pragma once

#include "launch/process.h"

// Borrowed.
typedef struct {
    int ranks;
    const char *program;
    const char *const *arguments; // may be NULL
    const char *directory;        // where the ranks work; NULL for the current one
} Launch;

// `folder` is the one of trace/live.h. Open MPI keeps its own files there too.
Process *mpirun_start(const Launch *launch, const char *folder, int log, GError **error);
