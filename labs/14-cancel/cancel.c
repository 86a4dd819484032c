#include "cancel.h"

#include <stdlib.h>

double remote_sum(const double *values, int n, MPI_Comm comm)
{
    // TODO: rank 0 sends the values, frees the request, and receives the sum from rank 1.
    return 0;
}

char *check_mail(int *sender, MPI_Comm comm)
{
    // TODO: see whether a message is waiting, and if so, receive it.
    return NULL;
}

void close_auction(MPI_Request offers[], int bids[], int bidders)
{
    // TODO: withdraw every receive, and find out which had a message after all.
}

int find_key(int keys, Fits *fits, MPI_Comm comm)
{
    // TODO: listen for the news while you try this rank's keys.
    return NO_KEY;
}
