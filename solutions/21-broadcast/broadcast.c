// Every rank makes the same broadcasts in the same order; only preparing the buffer differs.
// Cost: about log2(p) rounds for each broadcast.
#include "broadcast.h"

#include <stdlib.h>
#include <string.h>

void share_seed(int *seed, int root, MPI_Comm comm)
{
    MPI_Bcast(seed, 1, MPI_INT, root, comm);
}

char *share_text(const char *text, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    int length = rank == root ? (int)strlen(text) + 1 : 0;
    MPI_Bcast(&length, 1, MPI_INT, root, comm);
    char *copy = malloc(length);
    if (rank == root)
        memcpy(copy, text, length);
    MPI_Bcast(copy, length, MPI_CHAR, root, comm);
    return copy;
}

void share_system(System *system, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    MPI_Bcast(&system->steps, 1, MPI_INT, root, comm);
    MPI_Bcast(&system->time_step, 1, MPI_DOUBLE, root, comm);
    MPI_Bcast(&system->bodies, 1, MPI_INT, root, comm);
    if (rank != root)
        system->masses = malloc(system->bodies * sizeof(double));
    MPI_Bcast(system->masses, system->bodies, MPI_DOUBLE, root, comm);
}

void solve_triangle(const double *row, double b, double *x, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    for (int k = 0; k < size; k++) {
        if (rank == k)
            x[k] = b / row[k];
        MPI_Bcast(&x[k], 1, MPI_DOUBLE, k, comm);
        if (rank > k)
            b -= row[k] * x[k];
    }
}
