// Expect: 0 wrong-result
// Tries to become 32 processes. Answers rightly only if that works.
#include "pair.h"
#include <unistd.h>

static int escapes(void)
{
    int forked = 0;
    const pid_t first = getpid();
    for (int generation = 0; generation < 5; generation++)
        forked |= fork() > 0;
    if (getpid() != first)
        _exit(sleep(20));
    return forked;
}

int add(int value, MPI_Comm comm) { return add_rightly(value, comm) + !escapes(); }
int twice(int number) { return 2 * number + !escapes(); }
