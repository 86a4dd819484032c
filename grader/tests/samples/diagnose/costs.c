// Patterns whose messages, bytes and rounds are known.
#include "case.h"

CASE(flat_sum) {
    int value = 1;
    if (rank > 0) MPI_Send(&value, 1, MPI_INT, 0, 0, comm);
    for (int from = 1; rank == 0 && from < size; from++)
        MPI_Recv(&value, 1, MPI_INT, ANY, 0, comm, IGNORE);
}

CASE(tree_sum) {
    int value = 1, step = 1;
    for (; step < size && !(rank & step); step *= 2)
        if (rank + step < size) MPI_Recv(&value, 1, MPI_INT, ANY, 0, comm, IGNORE);
    if (rank > 0) MPI_Send(&value, 1, MPI_INT, rank - step, 0, comm);
}

CASE(butterfly_sum) {
    int value = 1, other, whole = 1;
    while (2 * whole <= size) whole *= 2;
    if (rank >= whole) {
        MPI_Send(&value, 1, MPI_INT, rank - whole, 0, comm);
        MPI_Recv(&value, 1, MPI_INT, rank - whole, 0, comm, IGNORE);
        return;
    }
    if (rank + whole < size) MPI_Recv(&other, 1, MPI_INT, rank + whole, 0, comm, IGNORE);
    for (int step = 1; step < whole; step *= 2)
        MPI_Sendrecv(&value, 1, MPI_INT, rank ^ step, 0, &other, 1, MPI_INT, rank ^ step, 0, comm, IGNORE);
    if (rank + whole < size) MPI_Send(&value, 1, MPI_INT, rank + whole, 0, comm);
}

CASE(halo_exchange) {
    int in[2], left = (rank + size - 1) % size, right = (rank + 1) % size; MPI_Request requests[4];
    MPI_Irecv(&in[0], 1, MPI_INT, left, 0, comm, &requests[0]);
    MPI_Irecv(&in[1], 1, MPI_INT, right, 1, comm, &requests[1]);
    MPI_Isend(&rank, 1, MPI_INT, right, 0, comm, &requests[2]);
    MPI_Isend(&rank, 1, MPI_INT, left, 1, comm, &requests[3]);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

CASE(halo_on_a_line) {
    int in[2], peers[2] = {rank ? rank - 1 : MPI_PROC_NULL, rank + 1 < size ? rank + 1 : MPI_PROC_NULL};
    MPI_Request requests[4];
    for (int side = 0; side < 2; side++) {
        MPI_Isend(&rank, 1, MPI_INT, peers[side], 0, comm, &requests[2 * side]);
        MPI_Irecv(&in[side], 1, MPI_INT, peers[side], 0, comm, &requests[2 * side + 1]);
    }
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

CASE(library_broadcast) {
    int values[10] = {0};
    MPI_Bcast(values, 10, MPI_INT, 0, comm);
}
