// How much of a program the probe can follow, going by the functions that it calls and defines.
#pragma once

#include "launch/program.h"

typedef struct {
    uint32_t plan_flags; // PLAN_OPEN, PLAN_THREADS and PLAN_BLIND
    bool reads_clock;
    bool acts_outside; // in ways that a rerun would repeat, such as by running commands
    char *note;        // what goes unchecked, or NULL
} Coverage;

Coverage coverage_assess(const Program *program, const BuildRequest *request);
