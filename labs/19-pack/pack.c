#include "pack.h"

#include <stdlib.h>
#include <string.h>

void send_settings(int steps, double tolerance, char method, int to, MPI_Comm comm)
{
    // TODO: pack the three values into one buffer, and send it.
}

void receive_settings(int *steps, double *tolerance, char *method, int from, MPI_Comm comm)
{
    // TODO: receive the buffer, and unpack it.
}

void send_series(const Series *series, int to, MPI_Comm comm)
{
    // TODO: pack the series, with all that the receiver needs to take it apart.
}

Series receive_series(int from, MPI_Comm comm)
{
    Series series = {0};
    // TODO: receive a message of unknown length, and allocate as you unpack.
    return series;
}

void send_formula(const Node *formula, int to, MPI_Comm comm)
{
    // TODO: pack the whole tree into one message.
}

Node *receive_formula(int from, MPI_Comm comm)
{
    // TODO: build a tree of the same shape.
    return NULL;
}
