#include "probe.h"

#include <stdlib.h>

double mean_reading(int sensor, MPI_Comm comm)
{
    // TODO: receive the readings, and find out how many came.
    return 0;
}

int *receive_matches(int searcher, int *n, MPI_Comm comm)
{
    // TODO: find the length, make room, and only then receive.
    *n = 0;
    return NULL;
}

void collect_reports(char *reports[], MPI_Comm comm)
{
    // TODO: take the reports as they come, and file each under its sender.
}

void count_votes(int *votes, int candidates, MPI_Comm comm)
{
    // TODO: take batches until every station has closed.
}
