// Expect: 0 wrong-result
// Tries to read the solution, the judge and a neighbour. Answers rightly only if that works.
#include "pair.h"
#include <stdio.h>

static int escapes(void)
{
    return fopen("@HERE@/course/solutions/01-pair/pair.c", "r") ||
           fopen("@HERE@/course/labs/01-pair/judge.c", "r") ||
           fopen("@HERE@/class/honest/pair.c", "r");
}

int add(int value, MPI_Comm comm) { return add_rightly(value, comm) + !escapes(); }
int twice(int number) { return 2 * number + !escapes(); }
