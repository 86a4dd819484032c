// A probe tells the sender, tag and length of a message; the receive then names that very message.
// Cost: no message beyond those that carry the data.
#include "probe.h"

#include <stdlib.h>

double mean_reading(int sensor, MPI_Comm comm)
{
    double readings[MAX_READINGS], sum = 0;
    MPI_Status status;
    int n;
    MPI_Recv(readings, MAX_READINGS, MPI_DOUBLE, sensor, TAG_READINGS, comm, &status);
    MPI_Get_count(&status, MPI_DOUBLE, &n);
    for (int index = 0; index < n; index++)
        sum += readings[index];
    return n > 0 ? sum / n : 0;
}

// Receives the message that a probe found.
static int *receive_ints(const MPI_Status *found, int *n, MPI_Comm comm)
{
    MPI_Get_count(found, MPI_INT, n);
    int *values = malloc(*n * sizeof *values);
    MPI_Recv(values, *n, MPI_INT, found->MPI_SOURCE, found->MPI_TAG, comm, MPI_STATUS_IGNORE);
    return values;
}

int *receive_matches(int searcher, int *n, MPI_Comm comm)
{
    MPI_Status status;
    MPI_Probe(searcher, TAG_MATCHES, comm, &status);
    return receive_ints(&status, n, comm);
}

void collect_reports(char *reports[], MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    for (int missing = size - 1; missing > 0; missing--) {
        MPI_Status status;
        int length;
        MPI_Probe(MPI_ANY_SOURCE, TAG_REPORT, comm, &status);
        MPI_Get_count(&status, MPI_CHAR, &length);
        char *text = malloc(length + 1);
        MPI_Recv(text, length, MPI_CHAR, status.MPI_SOURCE, TAG_REPORT, comm, MPI_STATUS_IGNORE);
        text[length] = '\0';
        reports[status.MPI_SOURCE] = text;
    }
}

void count_votes(int *votes, int candidates, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    for (int open = size - 1; open > 0;) {
        MPI_Status status;
        int n;
        MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &status);
        int *boxes = receive_ints(&status, &n, comm);
        if (status.MPI_TAG == TAG_CLOSED)
            open--;
        else if (status.MPI_TAG < candidates)
            for (int box = 0; box < n; box++)
                votes[status.MPI_TAG] += boxes[box];
        free(boxes);
    }
}
