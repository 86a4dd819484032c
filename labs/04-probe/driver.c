#include "kit/driver.h"
#include "probe.h"

#include <stdio.h>

TASK(mean_reading)
{
    const int sensor = in_int("sensor");
    if (rank == sensor)
        MPI_Send(in_array(double, "readings"), in_int("n"), MPI_DOUBLE, 1 - rank, TAG_READINGS,
                 comm);
    else
        put_value("mean", mean_reading(sensor, comm));
}

TASK(receive_matches)
{
    const int searcher = in_int("searcher");
    if (rank == searcher) {
        MPI_Send(in_array(int, "matches"), in_int("n"), MPI_INT, 1 - rank, TAG_MATCHES, comm);
        return;
    }
    int *n = out_array(int, "*n", 1);
    int *matches = receive_matches(searcher, n, comm);
    if (*n > 0)
        put_owned_array("matches", matches, *n);
}

TASK(collect_reports)
{
    const int root = in_int("root");
    if (rank != root) {
        MPI_Send(in_text("report"), in_count("report") - 1, MPI_CHAR, root, TAG_REPORT, comm);
        return;
    }
    char **reports = calloc(p, sizeof *reports);
    collect_reports(reports, comm);
    for (int other = 0; other < p; other++) {
        char name[VALUE_NAME_SIZE];
        snprintf(name, sizeof name, "reports[%d]", other);
        if (other != root)
            put_owned_text(name, reports[other]);
    }
    free(reports);
}

TASK(count_votes)
{
    const int root = in_int("root");
    if (rank == root) {
        count_votes(in_array(int, "votes"), in_count("votes"), comm);
        return;
    }
    const int *boxes = in_array(int, "boxes"), *lengths = in_array(int, "lengths");
    const int *tags = in_array(int, "tags");
    for (int batch = 0; batch < in_count("tags"); boxes += lengths[batch++])
        MPI_Send(boxes, lengths[batch], MPI_INT, root, tags[batch], comm);
    MPI_Send(NULL, 0, MPI_INT, root, TAG_CLOSED, comm);
}
