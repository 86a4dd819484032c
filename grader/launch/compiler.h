// The real mpicc, within limits that no honest program comes near.
#pragma once

#include "launch/program.h"
#include "launch/tool.h"

// Runs mpicc with just these arguments: for the course's own pieces, such as a lab's driver.
// NULL only if mpilab could not do the job.
ToolResult *compiler_run(const Box *box, const char *const *arguments, GError **error);

typedef enum {
    HEADER_TYPED, // the wrapping mpi.h, which sees the C types of buffers but rejects some valid C
    HEADER_PLAIN,
} MpiHeader;

// Builds a user's program at `path`, working in `folder`.
// In a hosted one, an undefined name is only a warning.
ToolResult *compiler_build(const Box *box, const BuildRequest *request, MpiHeader header,
                           const char *folder, const char *path, GError **error);
