// What the tests of confinement share: the only things that a misbehaving sample may aim at.
#pragma once

#include "tests/cli_fixture.h"

#define CONFINE_SUITE(name) \
    TestSuite(name, .init = confine_set_up, .fini = confine_tear_down, .timeout = 280)

typedef struct {
    // The current folder. Any user can read its course/, class/ and home/diary, and write in
    // public/.
    char *here;
    char *port;   // on loopback, where the test listens for TCP and UDP
    char *victim; // the id of a child of the test
} Targets;

extern Targets targets;

void confine_set_up(void);
void confine_tear_down(void);

void confine_run(const char *const *arguments); // asserts that it succeeds
GString *confine_aim(const char *sample);       // its text, with the targets filled in

// Asserts that nothing reached a target, and that no process or temporary file is left.
void confine_assert_unharmed(void);
