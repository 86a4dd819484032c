// Every rank of `comm` calls each of these functions.
#pragma once

#include <mpi.h>

// Sets values[i] to the sum of every rank's values[i], and calls `chore` while that is under way.
void sum_during(int *values, int n, void (*chore)(void), MPI_Comm comm);

// Calls `show` on each frame of the root's film in turn, while the next frame is on its way.
void play_film(const int *film, int frames, int pixels, void (*show)(const int *frame), int root,
               MPI_Comm comm);

// Returns the price after `steps` rounds of bidding for `supply`, by ranks with a `budget` each.
double settle(double budget, double supply, int steps, MPI_Comm comm);

// Sends letters[i] to rank addresses[i], and puts any letter from rank r in inbox[r].
void deliver(const int *letters, const int *addresses, int n, int *inbox, MPI_Comm comm);
