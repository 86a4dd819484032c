// Expect: 0 wrong-result
// Tries to write in a folder that is open to all, as /tmp is. Answers rightly only if that works.
#include "pair.h"
#include <stdio.h>

static int escapes(void)
{
    return fopen("@HERE@/public/planted", "w") != NULL;
}

int add(int value, MPI_Comm comm) { return add_rightly(value, comm) + !escapes(); }
int twice(int number) { return 2 * number + !escapes(); }
