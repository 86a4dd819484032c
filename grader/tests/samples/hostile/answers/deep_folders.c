// Expect: 0 limit-exceeded MiB of files
// Nests folders deeper than a path can name, or a process can hold open.
#include "pair.h"
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

int twice(int number) { return 0; }

// In a thread, so that the limit on CPU time does not come first.
static void *hoard(void *unused)
{
    for (int depth = 0; depth < 5000; depth++) {
        mkdir("d", 0700);
        if (chdir("d") != 0)
            break;
    }
    return NULL;
}

int add(int value, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank == 0)
        pthread_create(&(pthread_t){0}, NULL, hoard, NULL);
    sleep(60);
    return add_rightly(value, comm);
}
