// Every rank of `comm` calls these functions, except for apply_edits. Only rank 0 is given the
// arrays for results.
#pragma once

#include <mpi.h>

enum {
    TAG_ADD = 1,
    TAG_MULTIPLY
};

// On rank 0, sets scores[r] to the score of rank r.
void collect_scores(int score, int *scores, MPI_Comm comm);

// Receives so many edits of each kind from `editor`, and applies them in the order of sending.
int apply_edits(int value, int additions, int multiplications, int editor, MPI_Comm comm);

// On rank 0, sets totals[day] to the sum of sales[day] over all ranks.
void daily_totals(const int *sales, int *totals, int days, MPI_Comm comm);

// Passes a parcel from depot to depot. On rank 0, which is no depot, fills `route` with the other
// ranks in the order that the parcel reached them.
void track_parcel(int previous, int next, int *route, MPI_Comm comm);
