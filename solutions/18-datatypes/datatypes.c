// A derived type says where the data lies, and its extent says where the next item begins.
// Cost: one message, with only the data in it. MPI may still copy the pieces together inside.
#include "datatypes.h"

#include <stddef.h>

enum {
    TAG_DATA
};

void copy_column(const double *matrix, double *values, int rows, int width, int column,
                 MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank == 0) {
        MPI_Datatype type;
        MPI_Type_vector(rows, 1, width, MPI_DOUBLE, &type);
        MPI_Type_commit(&type);
        MPI_Send(matrix + column, 1, type, 1, TAG_DATA, comm);
        MPI_Type_free(&type);
    } else if (rank == 1) {
        MPI_Recv(values, rows, MPI_DOUBLE, 0, TAG_DATA, comm, MPI_STATUS_IGNORE);
    }
}

// Commits the type, copies `count` of it from rank 0 to rank 1, and frees it.
static void copy_as(void *data, int count, MPI_Datatype type, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    MPI_Type_commit(&type);
    if (rank == 0)
        MPI_Send(data, count, type, 1, TAG_DATA, comm);
    else if (rank == 1)
        MPI_Recv(data, count, type, 0, TAG_DATA, comm, MPI_STATUS_IGNORE);
    MPI_Type_free(&type);
}

void copy_triangle(double *matrix, int n, MPI_Comm comm)
{
    int lengths[n], displacements[n];
    for (int row = 0; row < n; row++) {
        lengths[row] = n - row;
        displacements[row] = row * n + row;
    }
    MPI_Datatype triangle;
    MPI_Type_indexed(n, lengths, displacements, MPI_DOUBLE, &triangle);
    copy_as(matrix, 1, triangle, comm);
}

void copy_particles(Particle *particles, int n, MPI_Comm comm)
{
    MPI_Datatype vector, fields, particle;
    MPI_Type_contiguous(3, MPI_DOUBLE, &vector);
    const int lengths[] = {1, 1, 1, 1};
    const MPI_Aint places[] = {offsetof(Particle, id), offsetof(Particle, position),
                               offsetof(Particle, velocity), offsetof(Particle, kind)};
    const MPI_Datatype types[] = {MPI_INT, vector, vector, MPI_CHAR};
    MPI_Type_create_struct(4, lengths, places, types, &fields);
    // The fields end at `kind`, but the next particle begins only after `scratch`.
    MPI_Type_create_resized(fields, 0, sizeof(Particle), &particle);
    MPI_Type_free(&vector);
    MPI_Type_free(&fields);
    copy_as(particles, n, particle, comm);
}

void deal_columns(const double *matrix, double *columns, int rows, int share, int root,
                  MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank != root) {
        MPI_Recv(columns, share * rows, MPI_DOUBLE, root, TAG_DATA, comm, MPI_STATUS_IGNORE);
        return;
    }

    MPI_Datatype strided, column;
    MPI_Type_vector(rows, 1, size * share, MPI_DOUBLE, &strided);
    MPI_Type_create_resized(strided, 0, sizeof(double), &column);
    MPI_Type_commit(&column);
    for (int to = 0; to < size; to++)
        if (to != root)
            MPI_Send(matrix + to * share, share, column, to, TAG_DATA, comm);
    MPI_Sendrecv(matrix + root * share, share, column, root, TAG_DATA, columns, share * rows,
                 MPI_DOUBLE, root, TAG_DATA, comm, MPI_STATUS_IGNORE);
    MPI_Type_free(&strided);
    MPI_Type_free(&column);
}
