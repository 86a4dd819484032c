// Between a start and its wait, do the work that does not need the message.
// Cost: at best the longer of the transfer and the work, instead of their sum.
#include "overlap.h"
#include "kernels.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAG_SNAPSHOT,
    TAG_REPORT,
    TAG_LEFTWARD,
    TAG_RIGHTWARD
};

void save_snapshot(double *snapshot, int n, int pieces, Work *work, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank == 1)
        MPI_Recv(snapshot, n, MPI_DOUBLE, 0, TAG_SNAPSHOT, comm, MPI_STATUS_IGNORE);
    if (rank != 0)
        return;

    MPI_Request request;
    MPI_Isend(snapshot, n, MPI_DOUBLE, 1, TAG_SNAPSHOT, comm, &request);
    for (int piece = 0; piece < pieces; piece++) {
        work(piece);
        int sent; // not needed: the test is here to let MPI make progress
        MPI_Test(&request, &sent, MPI_STATUS_IGNORE);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

int collect_reports(int report, int *reports, int chores, Work *chore, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank > 0) {
        MPI_Send(&report, 1, MPI_INT, 0, TAG_REPORT, comm);
        return 0;
    }

    MPI_Request requests[size];
    requests[0] = MPI_REQUEST_NULL;
    reports[0] = report;
    for (int from = 1; from < size; from++)
        MPI_Irecv(&reports[from], 1, MPI_INT, from, TAG_REPORT, comm, &requests[from]);
    int done = 0;
    while (done < chores) {
        int all_in;
        MPI_Testall(size, requests, &all_in, MPI_STATUSES_IGNORE);
        if (all_in)
            break;
        chore(done++);
    }
    MPI_Waitall(size, requests, MPI_STATUSES_IGNORE);
    return done;
}

void smooth(double *signal, double *result, int n, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int left = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    const int right = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;

    MPI_Request halo[4];
    MPI_Irecv(&signal[0], 1, MPI_DOUBLE, left, TAG_RIGHTWARD, comm, &halo[0]);
    MPI_Irecv(&signal[n + 1], 1, MPI_DOUBLE, right, TAG_LEFTWARD, comm, &halo[1]);
    MPI_Isend(&signal[1], 1, MPI_DOUBLE, left, TAG_LEFTWARD, comm, &halo[2]);
    MPI_Isend(&signal[n], 1, MPI_DOUBLE, right, TAG_RIGHTWARD, comm, &halo[3]);
    smooth_cells(signal, result, 2, n - 1);
    MPI_Waitall(4, halo, MPI_STATUSES_IGNORE);
    smooth_cells(signal, result, 1, 1);
    if (n > 1)
        smooth_cells(signal, result, n, n);
}

void add_forces(const double *bodies, double *forces, int n, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int left = (rank - 1 + size) % size, right = (rank + 1) % size;

    double *spare[2] = {malloc(n * sizeof(double)), malloc(n * sizeof(double))};
    const double *current = bodies;
    for (int turn = 0; turn < size - 1; turn++) {
        double *next = spare[turn % 2];
        MPI_Request shift[2];
        MPI_Irecv(next, n, MPI_DOUBLE, left, TAG_RIGHTWARD, comm, &shift[0]);
        MPI_Isend(current, n, MPI_DOUBLE, right, TAG_RIGHTWARD, comm, &shift[1]);
        add_pull(bodies, current, forces, n);
        MPI_Waitall(2, shift, MPI_STATUSES_IGNORE);
        current = next;
    }
    add_pull(bodies, current, forces, n);
    free(spare[0]);
    free(spare[1]);
}
