#include "scan.h"

int last_page(int pages, MPI_Comm comm)
{
    // TODO: add the pages of the chapters before this one.
    return pages;
}

void running_balance(long *amounts, int n, MPI_Comm comm)
{
    // TODO: start from the balance that the lower ranks leave.
    long balance = 0;
    for (int i = 0; i < n; i++) {
        balance += amounts[i];
        amounts[i] = balance;
    }
}

Kept keep_above(int *values, int n, int limit, MPI_Comm comm)
{
    Kept kept = {0};
    // TODO: filter this rank's values, then find the offset and the total.
    return kept;
}

void fill_gaps(int *readings, int n, MPI_Comm comm)
{
    // TODO: learn the last reading on the lower ranks, and fill the gaps.
}
