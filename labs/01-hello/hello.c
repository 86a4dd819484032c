#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    // TODO: start MPI.

    // TODO: ask MPI for this process's rank, and for the number of ranks.
    int rank = 0, size = 0;

    printf("Hello from rank %d of %d\n", rank, size);

    const int jobs = argc > 1 ? atoi(argv[1]) : 0;
    // TODO (task 2): take only this rank's share of the jobs.
    for (int job = 0; job < jobs; job++)
        printf("Rank %d takes job %d\n", rank, job);

    // TODO: shut MPI down.
    return 0;
}
