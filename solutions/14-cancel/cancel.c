// Look with MPI_Iprobe, or listen with a receive and cancel it once no message can still come.
// Cost: a search ends with p - 1 messages from the finder, and one barrier.
#include "cancel.h"

#include <stdlib.h>

enum {
    TAG_VALUES,
    TAG_SUM,
    TAG_FOUND
};

double remote_sum(const double *values, int n, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    double sum = 0;
    if (rank == 0) {
        MPI_Request request;
        MPI_Isend(values, n, MPI_DOUBLE, 1, TAG_VALUES, comm, &request);
        MPI_Request_free(&request);
        // The answer proves that the values have arrived, so the caller may change them again.
        MPI_Recv(&sum, 1, MPI_DOUBLE, 1, TAG_SUM, comm, MPI_STATUS_IGNORE);
    } else if (rank == 1) {
        double *terms = malloc(n * sizeof *terms), total = 0;
        MPI_Recv(terms, n, MPI_DOUBLE, 0, TAG_VALUES, comm, MPI_STATUS_IGNORE);
        for (int index = 0; index < n; index++)
            total += terms[index];
        MPI_Send(&total, 1, MPI_DOUBLE, 0, TAG_SUM, comm);
        free(terms);
    }
    return sum;
}

char *check_mail(int *sender, MPI_Comm comm)
{
    int waiting, length;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, TAG_MAIL, comm, &waiting, &status);
    if (!waiting)
        return NULL;
    MPI_Get_count(&status, MPI_CHAR, &length);
    char *text = malloc(length + 1);
    *sender = status.MPI_SOURCE;
    MPI_Recv(text, length, MPI_CHAR, *sender, TAG_MAIL, comm, MPI_STATUS_IGNORE);
    text[length] = '\0';
    return text;
}

// Completes a pending receive without waiting for a sender. True if it had a message after all.
static bool withdraw(MPI_Request *receive)
{
    MPI_Status status;
    int cancelled;
    MPI_Cancel(receive);
    MPI_Wait(receive, &status);
    MPI_Test_cancelled(&status, &cancelled);
    return !cancelled;
}

void close_auction(MPI_Request offers[], int bids[], int bidders)
{
    for (int bidder = 0; bidder < bidders; bidder++)
        if (!withdraw(&offers[bidder]))
            bids[bidder] = NO_BID;
}

int find_key(int keys, Fits *fits, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);

    int news, heard = 0, found = NO_KEY;
    MPI_Request listener;
    MPI_Irecv(&news, 1, MPI_INT, MPI_ANY_SOURCE, TAG_FOUND, comm, &listener);
    for (int key = rank; key < keys && !heard && found == NO_KEY; key += size) {
        if (fits(key))
            found = key;
        MPI_Test(&listener, &heard, MPI_STATUS_IGNORE);
    }
    for (int other = 0; found != NO_KEY && other < size; other++)
        if (other != rank)
            MPI_Ssend(&found, 1, MPI_INT, other, TAG_FOUND, comm);

    // The finder gets here only when all its news is matched, so no cancel can overtake it.
    MPI_Barrier(comm);
    if (!heard)
        heard = withdraw(&listener);
    return heard ? news : found;
}
