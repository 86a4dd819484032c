// Submissions for the tests of `mpilab grade`. Use with CLI_SUITE.
#pragma once

#include "tests/cli_fixture.h"

typedef struct {
    const char *name;
    const char *text; // NULL to take the bytes of the file `from`
    const char *from;
    const char *link; // makes it a symbolic link
} Packed;

// A real archive, in the format that its name says.
#define PACK(path, ...) grade_pack(path, (const Packed[]){__VA_ARGS__, {0}})
void grade_pack(const char *path, const Packed *files);

// Of the sample course's one-task lab, 01-sum. Each result lasts as long as the test.
const char *grade_course(void);
const char *grade_right(void);
const char *grade_wrong(void);
const char *grade_starter(void);
const char *grade_replace(const char *text, const char *old, const char *with);
