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
    // TODO: now and then, two players find their scores swapped.
    scores[0] = score;
    for (int player = 1; player < size; player++)
        MPI_Recv(&scores[player], 1, MPI_INT, MPI_ANY_SOURCE, 0, comm, MPI_STATUS_IGNORE);
}

int apply_edits(int value, int additions, int multiplications, int editor, MPI_Comm comm)
{
    // TODO: messages do not overtake, and yet the result is wrong.
    int operand;
    for (int edit = 0; edit < additions; edit++) {
        MPI_Recv(&operand, 1, MPI_INT, editor, TAG_ADD, comm, MPI_STATUS_IGNORE);
        value += operand;
    }
    for (int edit = 0; edit < multiplications; edit++) {
        MPI_Recv(&operand, 1, MPI_INT, editor, TAG_MULTIPLY, comm, MPI_STATUS_IGNORE);
        value *= operand;
    }
    return value;
}

void daily_totals(const int *sales, int *totals, int days, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    // TODO: the days always add up to the right sum, but single days can be wrong.
    for (int day = 0; day < days; day++) {
        if (rank != 0) {
            MPI_Send(&sales[day], 1, MPI_INT, 0, 0, comm);
            continue;
        }
        totals[day] = sales[day];
        for (int heard = 1; heard < size; heard++) {
            int amount;
            MPI_Recv(&amount, 1, MPI_INT, MPI_ANY_SOURCE, 0, comm, MPI_STATUS_IGNORE);
            totals[day] += amount;
        }
    }
}

void track_parcel(int previous, int next, int *route, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    // TODO: each depot reports before it hands the parcel on. Must the reports come in order?
    if (rank != 0) {
        int parcel = 0;
        MPI_Recv(&parcel, 1, MPI_INT, previous, 0, comm, MPI_STATUS_IGNORE);
        MPI_Send(&parcel, 1, MPI_INT, 0, 0, comm);
        MPI_Send(&parcel, 1, MPI_INT, next, 0, comm);
        return;
    }
    for (int heard = 0; heard < size - 1; heard++) {
        int report;
        MPI_Status status;
        MPI_Recv(&report, 1, MPI_INT, MPI_ANY_SOURCE, 0, comm, &status);
        route[heard] = status.MPI_SOURCE;
    }
}
