// MPI_Ssend returns only once its receive has started, so each one is a receipt.
// Cost: a round trip inside MPI for each receipt, and no message of our own.
#include "synchronous_send.h"

#include <stddef.h>

enum {
    TAG_ADDRESS,
    TAG_CREWS,
    TAG_PART,
    TAG_CHUNK
};

int dispatch(int address, int caller, MPI_Comm comm)
{
    int rank, size, crews = 0;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank == caller) {
        MPI_Send(&address, 1, MPI_INT, 0, TAG_ADDRESS, comm);
        MPI_Recv(&crews, 1, MPI_INT, 0, TAG_CREWS, comm, MPI_STATUS_IGNORE);
        return crews;
    }
    MPI_Recv(&address, 1, MPI_INT, rank == 0 ? caller : 0, TAG_ADDRESS, comm, MPI_STATUS_IGNORE);
    if (rank == 0) {
        for (int crew = 1; crew < size; crew++)
            if (crew != caller) {
                MPI_Ssend(&address, 1, MPI_INT, crew, TAG_ADDRESS, comm);
                crews++;
            }
        MPI_Send(&crews, 1, MPI_INT, caller, TAG_CREWS, comm);
    }
    return address;
}

void assemble(const int *parts, int *products, int n, int extra, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    for (int k = 0; k < n; k++) {
        int part;
        if (rank == 0)
            part = parts[k];
        else
            MPI_Recv(&part, 1, MPI_INT, rank - 1, TAG_PART, comm, MPI_STATUS_IGNORE);
        part += extra;
        if (rank == size - 1)
            products[k] = part;
        else
            MPI_Ssend(&part, 1, MPI_INT, rank + 1, TAG_PART, comm);
    }
}

// Rank 1 receives in order, so the receipt for a batch's last chunk covers the whole batch.
void upload(int *file, int chunks, int n, int window, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    for (int k = 0; k < chunks && rank < 2; k++) {
        int *chunk = file + (size_t)k * n;
        if (rank == 1)
            MPI_Recv(chunk, n, MPI_INT, 0, TAG_CHUNK, comm, MPI_STATUS_IGNORE);
        else if ((k + 1) % window == 0 || k == chunks - 1)
            MPI_Ssend(chunk, n, MPI_INT, 1, TAG_CHUNK, comm);
        else
            MPI_Send(chunk, n, MPI_INT, 1, TAG_CHUNK, comm);
    }
}
