// A small program for trying your functions by hand: make run N=2
#include "datatypes.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROWS = 2,
    SHARE = 2
};

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    // On rank 0, each element is 100 times its row plus its column, counting from 1.
    const int width = size * SHARE;
    double *matrix = calloc(ROWS * width, sizeof *matrix), columns[ROWS * SHARE] = {0};
    for (int row = 0; rank == 0 && row < ROWS; row++)
        for (int column = 0; column < width; column++)
            matrix[row * width + column] = 100 * (row + 1) + column + 1;
    deal_columns(matrix, columns, ROWS, SHARE, 0, MPI_COMM_WORLD);
    printf("rank %d is dealt %g %g and %g %g\n", rank, columns[0], columns[1], columns[2],
           columns[3]);

    double values[ROWS] = {0}, square[] = {rank, rank, rank, rank};
    Particle particles[2] = {{.id = 7 - rank}, {.id = 8 - rank, .scratch = rank}};
    if (size > 1) {
        copy_column(matrix, values, ROWS, width, 1, MPI_COMM_WORLD);
        copy_triangle(square, 2, MPI_COMM_WORLD);
        copy_particles(particles, 2, MPI_COMM_WORLD);
    }
    if (rank == 1)
        printf("column %g %g; square %g %g / %g %g; ids %d %d, scratch %g\n", values[0], values[1],
               square[0], square[1], square[2], square[3], particles[0].id, particles[1].id,
               particles[1].scratch);

    free(matrix);
    MPI_Finalize();
    return 0;
}
