// A lab's tests.c: Criterion tests of its serial functions.
#pragma once

#include "judge/judge.h"
#include "launch/program.h"

// Builds the tests, unless the box has them already, and runs the task's suite. Adds a finding
// for the first test that fails. `program` is the submission, built.
gboolean suite_run(const Box *box, const Submission *submission, const Task *task, Program *program,
                   GPtrArray *findings, GError **error);
