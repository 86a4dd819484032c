#include "datatypes.h"

#include <stddef.h>

void copy_column(const double *matrix, double *values, int rows, int width, int column,
                 MPI_Comm comm)
{
    // TODO: describe a column with MPI_Type_vector, and send it straight from the matrix.
}

void copy_triangle(double *matrix, int n, MPI_Comm comm)
{
    // TODO: describe the upper triangle with MPI_Type_indexed.
}

void copy_particles(Particle *particles, int n, MPI_Comm comm)
{
    // TODO: describe a Vector and then a Particle, and send all n in one message.
}

void deal_columns(const double *matrix, double *columns, int rows, int share, int root,
                  MPI_Comm comm)
{
    // TODO: make a column type of which several in a row are neighbouring columns.
}
