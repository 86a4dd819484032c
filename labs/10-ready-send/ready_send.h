// Every rank of `comm` calls each of these functions. An array that a rank has no use for is NULL.
#pragma once

#include <mpi.h>

// Rank `server` has the table. Every other rank ends with the n ints at table + wanted * n in
// `row`.
void look_up(const int *table, int wanted, int *row, int n, int server, MPI_Comm comm);

// Rank 0 ends with the n ints of rank r's tile at picture + r * n, its own among them.
void collect_tiles(const int *tile, int *picture, int n, MPI_Comm comm);

// What a rank does to the token before it sends it on.
static inline int stir(int token, int spice)
{
    return (3 * token + spice) % 10007;
}

// Passes the token round the ring `laps` times. Returns the last token that this rank received.
int relay(int spice, int laps, MPI_Comm comm);
