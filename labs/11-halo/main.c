// A small program for trying your functions by hand: make run N=4
#include "halo.h"

#include <stdio.h>

enum {
    ROWS = 3,
    WIDTH = 8
};

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    double block = rank, image[] = {-1, 10 * rank, 10 * rank + 1, -1};
    rotate(&block, 1, MPI_COMM_WORLD);
    exchange_halo(image, 2, 1, MPI_COMM_WORLD);
    printf("rank %d: block %g, ghosts %g and %g\n", rank, block, image[0], image[3]);

    // A glider, which moves one cell down and one to the right in four generations.
    unsigned char board[ROWS + 2][WIDTH] = {0};
    if (rank == 0)
        board[1][1] = board[2][2] = board[3][0] = board[3][1] = board[3][2] = 1;
    play_life((unsigned char *)board, ROWS, WIDTH, 8, MPI_COMM_WORLD);
    for (int row = 1; row <= ROWS; row++) {
        char line[WIDTH + 1] = "";
        for (int column = 0; column < WIDTH; column++)
            line[column] = board[row][column] ? '#' : '.';
        printf("row %2d %s\n", rank * ROWS + row, line);
    }

    MPI_Finalize();
    return 0;
}
