// Each rank sums up its piece, a scan tells it what came before, and it finishes on its own.
// Cost: two passes over n / p items, and about log2(p) rounds.
#include "scan.h"

#include <stdbool.h>

// MPI_Exscan leaves this rank's result undefined.
static bool is_first(MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    return rank == 0;
}

int last_page(int pages, MPI_Comm comm)
{
    int last;
    MPI_Scan(&pages, &last, 1, MPI_INT, MPI_SUM, comm);
    return last;
}

void running_balance(long *amounts, int n, MPI_Comm comm)
{
    long sum = 0, before;
    for (int i = 0; i < n; i++)
        sum += amounts[i];
    MPI_Exscan(&sum, &before, 1, MPI_LONG, MPI_SUM, comm);

    long balance = is_first(comm) ? 0 : before;
    for (int i = 0; i < n; i++) {
        balance += amounts[i];
        amounts[i] = balance;
    }
}

Kept keep_above(int *values, int n, int limit, MPI_Comm comm)
{
    Kept kept = {0};
    for (int i = 0; i < n; i++)
        if (values[i] > limit)
            values[kept.count++] = values[i];
    MPI_Exscan(&kept.count, &kept.offset, 1, MPI_INT, MPI_SUM, comm);
    if (is_first(comm))
        kept.offset = 0;
    MPI_Allreduce(&kept.count, &kept.total, 1, MPI_INT, MPI_SUM, comm);
    return kept;
}

void fill_gaps(int *readings, int n, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);

    // MPI_MAXLOC picks the highest rank that has a reading, and the reading rides along.
    struct {
        int rank, reading;
    } mine = {-1, GAP}, before;
    for (int i = 0; i < n; i++)
        if (readings[i] != GAP) {
            mine.rank = rank;
            mine.reading = readings[i];
        }
    MPI_Exscan(&mine, &before, 1, MPI_2INT, MPI_MAXLOC, comm);

    int last = rank == 0 ? GAP : before.reading;
    for (int i = 0; i < n; i++) {
        if (readings[i] != GAP)
            last = readings[i];
        readings[i] = last;
    }
}
