// For the tests of `mpilab pack`. Use with CLI_SUITE.
#pragma once

#include "tests/cli_fixture.h"

#define TOTAL "01-total/total.c"       // of functions
#define SQUARES "02-squares/squares.c" // a whole program, judged against its solution

void pack_make_course(void); // "course", with those two labs as `mpilab new` makes them
void pack_extract(const char *archive, const char *folder);
void pack_edit(const char *path, const char *old, const char *with);

// Asserts the exit status. Returns standard output, which lasts as long as the test.
const char *pack_shell(int status, const char *script);
