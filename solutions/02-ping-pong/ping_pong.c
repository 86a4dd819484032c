// Every send is met by one receive with the same communicator, tag and type.
#include "ping_pong.h"

#include <stdlib.h>

enum {
    TAG_VALUE,
    TAG_QUESTION,
    TAG_ANSWER
};

void hand_over(int *value, int from, int to, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank == from)
        MPI_Send(value, 1, MPI_INT, to, TAG_VALUE, comm);
    else if (rank == to)
        MPI_Recv(value, 1, MPI_INT, from, TAG_VALUE, comm, MPI_STATUS_IGNORE);
}

void square_remotely(double *values, int n, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank == 0) {
        MPI_Send(values, n, MPI_DOUBLE, 1, TAG_QUESTION, comm);
        MPI_Recv(values, n, MPI_DOUBLE, 1, TAG_ANSWER, comm, MPI_STATUS_IGNORE);
    } else if (rank == 1) {
        double *copy = malloc(n * sizeof *copy);
        MPI_Recv(copy, n, MPI_DOUBLE, 0, TAG_QUESTION, comm, MPI_STATUS_IGNORE);
        for (int i = 0; i < n; i++)
            copy[i] *= copy[i];
        MPI_Send(copy, n, MPI_DOUBLE, 0, TAG_ANSWER, comm);
        free(copy);
    }
}

int rally(int power, int hits, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank > 1)
        return 0;

    const int other = 1 - rank;
    int ball = 0;
    for (int hit = 0; hit < hits; hit++) {
        if (hit % 2 == rank) {
            ball += power;
            MPI_Send(&ball, 1, MPI_INT, other, hit, comm);
        } else {
            MPI_Recv(&ball, 1, MPI_INT, other, hit, comm, MPI_STATUS_IGNORE);
        }
    }
    return ball;
}
