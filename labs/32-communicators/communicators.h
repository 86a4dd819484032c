// Every rank of the communicator calls each of these functions.
#pragma once

#include <mpi.h>

enum {
    SPECTATOR = -1 // in place of a team
};

// The order of a rank's neighbours in a grid of two dimensions.
enum {
    UP,
    DOWN,
    LEFT,
    RIGHT,
    SIDES
};

typedef struct {
    int place; // within the team, from 1
    int total; // of the team's times
} Standing;

// Teams are numbered from 0. A spectator gets {0, 0}.
Standing team_standing(int team, int time, MPI_Comm comm);

// Returns the value of rank size - 1 - rank, whatever messages the caller has going on `comm`.
int swap_with_mirror(int value, MPI_Comm comm);

// Returns the mean brightness of this rank and its neighbours. `comm` has rows * columns ranks.
double blur(double brightness, int rows, int columns, MPI_Comm comm);

// Sends the first counts[UP] of `leaving` up, the next counts[DOWN] down, and so on. Fills
// `arriving` with what comes from each side in turn, and returns how many came.
int migrate(const int *leaving, const int counts[SIDES], int *arriving, MPI_Comm grid);
