// Expect: 4 limit-exceeded of memory
// Holds 300 MiB on rank 0.
#include "pair.h"
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

int twice(int number) { return 2 * number; }

// In a thread, so that the limit on CPU time does not come first.
static void *hoard(void *unused)
{
    static char *volatile blocks[300];
    for (int block = 0; block < 300; block++)
        blocks[block] = malloc(1 << 20); // the sanitizer fills it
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
