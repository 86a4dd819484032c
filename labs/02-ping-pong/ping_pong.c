#include "ping_pong.h"

#include <stdlib.h>

void hand_over(int *value, int from, int to, MPI_Comm comm)
{
    // TODO: rank `from` sends *value, and rank `to` receives it.
}

void square_remotely(double *values, int n, MPI_Comm comm)
{
    // TODO: rank 0 sends its values to rank 1, which squares them and sends them back.
}

int rally(int power, int hits, MPI_Comm comm)
{
    int ball = 0;
    // TODO: ranks 0 and 1 hit the ball to each other. Tag each message with the hit's number.
    return ball;
}
