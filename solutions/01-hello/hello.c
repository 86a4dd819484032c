// Every rank runs this same program, and uses its rank to pick its own share of the work.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);

    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    printf("Hello from rank %d of %d\n", rank, size);

    const int jobs = argc > 1 ? atoi(argv[1]) : 0;
    for (int job = rank; job < jobs; job += size)
        printf("Rank %d takes job %d\n", rank, job);

    MPI_Finalize();
    return 0;
}
