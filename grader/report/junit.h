// JUnit XML, for a CI service: a suite for each lab, and a test for each case.
#pragma once

#include "judge/verdict.h"

// Each is one <testsuite>. `rerun` is as in Pointers.
char *junit_suite(const Verdict *verdict, const char *rerun);
char *junit_error(const Lab *lab, const GError *error); // mpilab could not judge it

char *junit_document(const char *suites);
