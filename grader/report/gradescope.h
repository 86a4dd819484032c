// Gradescope's results.json, with a test for each task. All of it is marked as plain text, so
// nothing that a submission prints is rendered. Each result is a new reference.
#pragma once

#include "judge/verdict.h"

// Both return an array of one lab's tests.
json_t *gradescope_tests(const Verdict *verdict, const char *rerun);
json_t *gradescope_ungraded(const Lab *lab, const char *why);

// `labs` is an array of the above. `summary` is shown whatever the visibility of the tests.
json_t *gradescope_results(const json_t *labs, const char *summary, const char *visibility);
