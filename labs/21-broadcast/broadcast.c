#include "broadcast.h"

#include <stdlib.h>
#include <string.h>

void share_seed(int *seed, int root, MPI_Comm comm)
{
    // TODO: the root broadcasts and the others receive, so why does this hang?
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank == root)
        MPI_Bcast(seed, 1, MPI_INT, root, comm);
    else
        MPI_Recv(seed, 1, MPI_INT, root, 0, comm, MPI_STATUS_IGNORE);
}

char *share_text(const char *text, int root, MPI_Comm comm)
{
    // TODO: return a copy of the root's text on every rank.
    return NULL;
}

void share_system(System *system, int root, MPI_Comm comm)
{
    // TODO: every byte of the struct arrives, yet the other ranks cannot read the masses.
    MPI_Bcast(system, sizeof *system, MPI_BYTE, root, comm);
}

void solve_triangle(const double *row, double b, double *x, MPI_Comm comm)
{
    // TODO: find the unknowns in order, and tell every rank each one.
}
