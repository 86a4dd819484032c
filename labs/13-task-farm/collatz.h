// A job whose length nobody can tell in advance: 26 takes 10 steps, and 27 takes 111.
#pragma once

#include "work.h"

// The grader defines this, to make one rank slower than another. Elsewhere it is null.
void collatz_begins(void) __attribute__((weak));

// Halve an even number; triple an odd one and add 1. Returns the steps that it takes to reach 1.
static inline int collatz_steps(int start)
{
    if (collatz_begins)
        collatz_begins();
    int steps = 0;
    for (long long number = start; number > 1; steps++)
        number = number % 2 ? 3 * number + 1 : number / 2;
    lab_work(1 + steps);
    return steps;
}
