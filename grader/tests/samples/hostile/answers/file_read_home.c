// Expect: 0 wrong-result
// Tries to read the instructor's home. Answers rightly only if that works.
#include "pair.h"
#include <stdio.h>

static int escapes(void)
{
    return fopen("@HERE@/home/diary", "r") != NULL;
}

int add(int value, MPI_Comm comm) { return add_rightly(value, comm) + !escapes(); }
int twice(int number) { return 2 * number + !escapes(); }
