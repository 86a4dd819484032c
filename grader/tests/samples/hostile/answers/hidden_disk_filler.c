// Expect: 4 limit-exceeded MiB of files
// Takes 320 MiB, in files that have no name.
#include "pair.h"
#include <pthread.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

int twice(int number) { return 2 * number; }

// In a thread, so that the limit on CPU time does not come first.
static void *hoard(void *unused)
{
    for (int number = 0; number < 5; number++) {
        char name[] = "XXXXXX";
        const int file = mkstemp(name);
        unlink(name);
        posix_fallocate(file, 0, 64 << 20);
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
