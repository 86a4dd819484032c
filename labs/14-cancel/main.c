// A small program for trying your functions by hand: make run N=4
#include "cancel.h"

#include <stdio.h>
#include <stdlib.h>

static bool fits(int key)
{
    return key * key == 1369;
}

// Rank 0 writes to itself, and looks a few times.
static void try_mail(void)
{
    MPI_Request request;
    MPI_Isend("hello", 5, MPI_CHAR, 0, TAG_MAIL, MPI_COMM_WORLD, &request);
    char *text = NULL;
    int sender = -1;
    for (int look = 0; look < 100 && !text; look++)
        text = check_mail(&sender, MPI_COMM_WORLD);
    printf("mail from %d: %s\n", sender, text ? text : "(none)");
    char unread[5];
    if (!text)
        MPI_Recv(unread, 5, MPI_CHAR, 0, TAG_MAIL, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    free(text);
}

// Of two bids, only the first is ever sent.
static void try_auction(void)
{
    int bids[2] = {0}, bid = 250;
    MPI_Request offers[2];
    for (int bidder = 0; bidder < 2; bidder++)
        MPI_Irecv(&bids[bidder], 1, MPI_INT, 0, bidder, MPI_COMM_SELF, &offers[bidder]);
    MPI_Ssend(&bid, 1, MPI_INT, 0, 0, MPI_COMM_SELF);
    close_auction(offers, bids, 2);
    printf("bids: %d and %d\n", bids[0], bids[1]);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    const double values[] = {1.5, 2, 4};
    const double sum = size > 1 ? remote_sum(values, 3, MPI_COMM_WORLD) : 0;
    if (rank == 0) {
        try_mail();
        try_auction();
    }
    printf("rank %d: sum %g, key %d\n", rank, sum, find_key(100, fits, MPI_COMM_WORLD));

    MPI_Finalize();
    return 0;
}
