// One time step of the heat equation. There is no MPI here.
#pragma once

// Writes cells 1 to n of `next`, from cells 0 to n + 1 of `rod`.
static inline void heat_rod_step(const double *rod, double *next, int n)
{
    for (int cell = 1; cell <= n; cell++)
        next[cell] = rod[cell] + 0.25 * (rod[cell - 1] - 2 * rod[cell] + rod[cell + 1]);
}

// Writes rows 1 to `rows` of `next`, from rows 0 to rows + 1 of `plate`. The sides are insulated.
static inline void heat_plate_step(const double *plate, double *next, int rows, int width)
{
    for (int cell = width; cell < (rows + 1) * width; cell++) {
        const double left = plate[cell % width > 0 ? cell - 1 : cell];
        const double right = plate[cell % width < width - 1 ? cell + 1 : cell];
        const double around = left + right + plate[cell - width] + plate[cell + width];
        next[cell] = plate[cell] + 0.2 * (around - 4 * plate[cell]);
    }
}
