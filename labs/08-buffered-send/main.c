// A small program for trying your functions by hand: make run N=4
#include "buffered_send.h"

#include <stdio.h>

static void shoot(int k, int *frame)
{
    frame[0] = 100 + k;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    double news = rank == 0 ? 3.5 : 0, arrivals[3] = {0};
    post_bulletin(&news, 1, 0, MPI_COMM_WORLD);
    const double particles[] = {rank + 0.1, rank + 0.2, rank + 0.3};
    const int came = trade_particles(particles, 1, particles + 1, 2, arrivals, 3, MPI_COMM_WORLD);
    printf("rank %d: news %g, %d arrivals: %g %g %g\n", rank, news, came, arrivals[0], arrivals[1],
           arrivals[2]);

    int film[5] = {0};
    if (size > 1)
        stream_frames(shoot, film, 5, 1, 2, MPI_COMM_WORLD);
    if (rank == 1)
        printf("the film runs from %d to %d\n", film[0], film[4]);

    MPI_Finalize();
    return 0;
}
