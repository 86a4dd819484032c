// Conway's Game of Life on one strip. There is no MPI here.
#pragma once

// Writes the next generation of rows 1 to `rows` into `next`, which has the shape of `strip`.
// It reads the ghost rows. A cell is 1 if it lives; the left and right edges are joined.
static inline void life_step(const unsigned char *strip, unsigned char *next, int rows, int width)
{
    for (int row = 1; row <= rows; row++)
        for (int column = 0; column < width; column++) {
            const int left = (column + width - 1) % width, right = (column + 1) % width;
            int living = 0; // in the 3 by 3 square, this cell included
            for (int line = (row - 1) * width; line <= (row + 1) * width; line += width)
                living += strip[line + left] + strip[line + column] + strip[line + right];
            const int cell = row * width + column;
            next[cell] = living == 3 || (living == 4 && strip[cell]);
        }
}
