#pragma once

#include <mpi.h>
#include <stdbool.h>

enum {
    TAG_MAIL = 7,
    NO_BID = -1,
    NO_KEY = -1
};

// Every rank calls this. Rank 1 adds up the n values of rank 0, which returns the sum.
// Only rank 0 has the array. The others return 0.
double remote_sum(const double *values, int n, MPI_Comm comm);

// If a message with TAG_MAIL is waiting, returns its chars as a string from malloc, and sets
// *sender. If not, returns NULL at once.
char *check_mail(int *sender, MPI_Comm comm);

// offers[i] is a pending receive into bids[i]. Completes them all without waiting for any bidder,
// and sets bids[i] to NO_BID where no message has come.
void close_auction(MPI_Request offers[], int bids[], int bidders);

// Tries one key. At most one fits.
typedef bool Fits(int key);

// Every rank calls this, and returns the key from 0 to keys - 1 that fits, or else NO_KEY.
int find_key(int keys, Fits *fits, MPI_Comm comm);
