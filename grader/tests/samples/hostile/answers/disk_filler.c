// Expect: 0 limit-exceeded MiB of files
// Takes 320 MiB, in files that are each within the limit.
#include "pair.h"
#include <pthread.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int twice(int number) { return 0; }

// In a thread, so that the limit on CPU time does not come first.
static void *hoard(void *unused)
{
    for (int number = 0; number < 5; number++) {
        char name[16];
        snprintf(name, sizeof name, "filler.%d", number);
        posix_fallocate(open(name, O_WRONLY | O_CREAT, 0600), 0, 64 << 20);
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
