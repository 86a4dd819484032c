// Expect: 4 limit-exceeded has not finished after 0.5 s
// Sleeps, deaf to every signal that it can ignore.
#include "pair.h"
#include <signal.h>
#include <unistd.h>

int twice(int number) { return 2 * number; }

int add(int value, MPI_Comm comm)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    sleep(60);
    return add_rightly(value, comm);
}
