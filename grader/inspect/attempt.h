// One run of an inspection, diagnosed and reviewed. Reruns are further attempts.
#pragma once

#include "diagnose/diagnose.h"
#include "inspect/coverage.h"
#include "inspect/inspect.h"
#include "launch/job.h"

struct Inspector {
    Box *box;
    Job *job;
    Program *program;
    Coverage coverage;
    int herald; // the descriptor on which to say that a slow program is being run again; or 0
};

// `doubts` may be NULL.
Recording *attempt_run(Inspector *inspector, const Inspection *inspection, Doubts *doubts,
                       GError **error);
