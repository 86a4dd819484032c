// Only the receiving rank calls these functions.
#pragma once

#include <mpi.h>

enum {
    MAX_READINGS = 1000
};

// Lower tags are the numbers of candidates.
enum {
    TAG_READINGS = 100,
    TAG_MATCHES,
    TAG_REPORT,
    TAG_CLOSED
};

// Receives up to MAX_READINGS doubles from `sensor`. Returns their mean, or 0 if there are none.
double mean_reading(int sensor, MPI_Comm comm);

// Receives any number of ints from `searcher`, and sets *n to that number. The caller frees them.
int *receive_matches(int searcher, int *n, MPI_Comm comm);

// Sets reports[r] to the text that rank r sends, for every other rank. The caller frees each.
void collect_reports(char *reports[], MPI_Comm comm);

// Adds each batch of ints to votes[its tag], until every other rank has sent TAG_CLOSED.
void count_votes(int *votes, int candidates, MPI_Comm comm);
