#include "blocks.h"
#include <stdlib.h>

int block_size(int n, int p, int rank)
{
    return n / p + (rank < n % p);
}

char *fetch(const char *text, int n, double *ratio, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank == 1)
        MPI_Send(text, n + 1, MPI_CHAR, 0, 0, comm);
    if (rank != 0)
        return NULL;
    char *copy = malloc(n + 1);
    MPI_Request request;
    MPI_Irecv(copy, n + 1, MPI_CHAR, 1, 0, comm, &request);
    lab_work(10);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    *ratio = n / 3.0f;
    return copy;
}
