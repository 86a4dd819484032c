// Every rank of `comm` calls each of these functions. No buffer is attached before or after.
#pragma once

#include <mpi.h>

// Copies the n doubles of `news` on rank `root` into `news` on every other rank.
void post_bulletin(double *news, int n, int root, MPI_Comm comm);

// Sends particles to both neighbours in a ring. Stores those from the left and then those from the
// right in `arrivals`, which has room for `room`, and returns how many came.
int trade_particles(const double *to_left, int n_left, const double *to_right, int n_right,
                    double *arrivals, int room, MPI_Comm comm);

// Fills `frame` with the ints of frame number k. Only rank 0 may call it.
typedef void Camera(int k, int *frame);

// Rank 0 shoots `frames` frames of n ints, and rank 1 stores them in `film`, which only it has.
// Rank 0 attaches room for at most `window` frames, which is 1 or more.
void stream_frames(Camera *shoot, int *film, int frames, int n, int window, MPI_Comm comm);
