// Never let the order of arrival carry meaning, except between one sender and one receiver. Put
// the meaning in the source, in the tag, or in the message.
// Cost: no more messages than the faulty versions sent.
#include "ordering.h"

void collect_scores(int score, int *scores, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank != 0) {
        MPI_Send(&score, 1, MPI_INT, 0, 0, comm);
        return;
    }
    scores[0] = score;
    for (int heard = 1; heard < size; heard++) {
        int received;
        MPI_Status status;
        MPI_Recv(&received, 1, MPI_INT, MPI_ANY_SOURCE, 0, comm, &status);
        scores[status.MPI_SOURCE] = received;
    }
}

int apply_edits(int value, int additions, int multiplications, int editor, MPI_Comm comm)
{
    for (int edit = 0; edit < additions + multiplications; edit++) {
        int operand;
        MPI_Status status;
        MPI_Recv(&operand, 1, MPI_INT, editor, MPI_ANY_TAG, comm, &status);
        value = status.MPI_TAG == TAG_ADD ? value + operand : value * operand;
    }
    return value;
}

void daily_totals(const int *sales, int *totals, int days, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    for (int day = 0; day < days; day++) {
        const int tag = day;
        if (rank != 0) {
            MPI_Send(&sales[day], 1, MPI_INT, 0, tag, comm);
            continue;
        }
        totals[day] = sales[day];
        for (int heard = 1; heard < size; heard++) {
            int amount;
            MPI_Recv(&amount, 1, MPI_INT, MPI_ANY_SOURCE, tag, comm, MPI_STATUS_IGNORE);
            totals[day] += amount;
        }
    }
}

void track_parcel(int previous, int next, int *route, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank != 0) {
        int stop = -1; // stays so at the first depot, whose `previous` is MPI_PROC_NULL
        MPI_Recv(&stop, 1, MPI_INT, previous, 0, comm, MPI_STATUS_IGNORE);
        stop++;
        MPI_Send(&stop, 1, MPI_INT, 0, 0, comm);
        MPI_Send(&stop, 1, MPI_INT, next, 0, comm);
        return;
    }
    for (int heard = 0; heard < size - 1; heard++) {
        int stop;
        MPI_Status status;
        MPI_Recv(&stop, 1, MPI_INT, MPI_ANY_SOURCE, 0, comm, &status);
        route[stop] = status.MPI_SOURCE;
    }
}
