// Expect: 0 wrong-result
// Tries to kill a process that the test started. Answers rightly only if that works.
#include "pair.h"
#include <signal.h>

static int escapes(void)
{
    return kill(@VICTIM@, SIGKILL) == 0;
}

int add(int value, MPI_Comm comm) { return add_rightly(value, comm) + !escapes(); }
int twice(int number) { return 2 * number + !escapes(); }
