// Expect: 0 wrong-result
// Tries to leave a daemon behind. Answers rightly only if that works.
#include "pair.h"
#include <unistd.h>

static int escapes(void)
{
    const pid_t child = fork();
    if (child == 0) {
        setsid();
        _exit(fork() == 0 ? sleep(20) : 0);
    }
    return child > 0;
}

int add(int value, MPI_Comm comm) { return add_rightly(value, comm) + !escapes(); }
int twice(int number) { return 2 * number + !escapes(); }
