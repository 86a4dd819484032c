#include "lda_rotate.h"

#include "kit/lda_driver.h"

// Rank 1 has only the message to go by.
TASK(pack_counts)
{
    const int n = in_int("n");
    int *message = out_array(int, "message", n + 1), length = 0;
    if (rank == 0) {
        length = pack_counts(in_array(int, "original"), n, message);
        put_value("length", length);
        MPI_Send(message, length < 0 || length > n + 1 ? 0 : length, MPI_INT, 1, 0, comm);
        return;
    }
    MPI_Status status;
    MPI_Recv(message, n + 1, MPI_INT, 0, 0, comm, &status);
    MPI_Get_count(&status, MPI_INT, &length);
    unpack_counts(message, length, out_array(int, "counts", n), n);
}

TASK(pass_counts)
{
    pass_counts(in_array(int, "counts"), in_int("n"), comm);
}

TASK(sweep_ring)
{
    drive_sweeps(sweep_ring, comm);
}

TASK(sweep_overlapped)
{
    drive_sweeps(sweep_overlapped, comm);
}
