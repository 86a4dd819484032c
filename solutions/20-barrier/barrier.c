// A rank may leave a barrier once a chain of messages has reached it from every other rank.
// Cost: 2(p - 1) rounds through a doorkeeper, and ceil(log2 p) when all spread the news.
#include "barrier.h"

#include <stddef.h>

enum {
    TAG_ARRIVED,
    TAG_GO
};

double time_job(void (*job)(void), MPI_Comm comm)
{
    MPI_Barrier(comm);
    const double start = MPI_Wtime();
    job();
    MPI_Barrier(comm);
    return MPI_Wtime() - start;
}

void save_in_batches(void (*save)(void), int width, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    for (int batch = 0; batch * width < size; batch++) {
        if (batch == rank / width)
            save();
        MPI_Barrier(comm);
    }
}

void flat_barrier(MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank == 0) {
        for (int other = 1; other < size; other++)
            MPI_Recv(NULL, 0, MPI_INT, other, TAG_ARRIVED, comm, MPI_STATUS_IGNORE);
        for (int other = 1; other < size; other++)
            MPI_Send(NULL, 0, MPI_INT, other, TAG_GO, comm);
    } else {
        MPI_Send(NULL, 0, MPI_INT, 0, TAG_ARRIVED, comm);
        MPI_Recv(NULL, 0, MPI_INT, 0, TAG_GO, comm, MPI_STATUS_IGNORE);
    }
}

void fast_barrier(MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    // Before each round, a rank knows of `distance` ranks: itself and those just behind it.
    for (int distance = 1; distance < size; distance *= 2) {
        const int ahead = (rank + distance) % size, behind = (rank - distance + size) % size;
        MPI_Sendrecv(NULL, 0, MPI_INT, ahead, TAG_ARRIVED, NULL, 0, MPI_INT, behind, TAG_ARRIVED,
                     comm, MPI_STATUS_IGNORE);
    }
}
