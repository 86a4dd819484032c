#include "kit/driver.h"
#include "ordering.h"

TASK(collect_scores)
{
    collect_scores(in_int("score"), rank == 0 ? out_array(int, "scores", p) : NULL, comm);
}

// The editor does not block, so that taking its edits out of order shows as a wrong result.
TASK(apply_edits)
{
    const int editor = in_int("editor"), edits = in_int("edits");
    if (rank != editor) {
        const int additions = in_int("additions");
        put_value("value",
                  apply_edits(in_int("start"), additions, edits - additions, editor, comm));
        return;
    }
    const int *operands = in_array(int, "operands"), *adds = in_array(int, "adds");
    MPI_Request *requests = calloc(edits + 1, sizeof(MPI_Request));
    for (int edit = 0; edit < edits; edit++)
        MPI_Isend(&operands[edit], 1, MPI_INT, 1 - rank, adds[edit] ? TAG_ADD : TAG_MULTIPLY, comm,
                  &requests[edit]);
    MPI_Waitall(edits, requests, MPI_STATUSES_IGNORE);
    free(requests);
}

TASK(daily_totals)
{
    const int days = in_int("days");
    daily_totals(in_array(int, "sales"), rank == 0 ? out_array(int, "totals", days) : NULL, days,
                 comm);
}

static int depot_or_nobody(const char *name)
{
    return in_count(name) > 0 ? in_int(name) : MPI_PROC_NULL;
}

TASK(track_parcel)
{
    track_parcel(depot_or_nobody("previous"), depot_or_nobody("next"),
                 rank == 0 ? out_array(int, "route", p - 1) : NULL, comm);
}
