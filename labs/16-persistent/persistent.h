// Every rank of `comm` calls each of these functions.
#pragma once

#include <mpi.h>

// Returns the next reading.
typedef double Thermometer(void);

// Rank 1 reads the thermometer `steps` times, and rank 0 stores the values in `readings`.
// Only rank 0 has that array.
void log_readings(double *readings, int steps, Thermometer *thermometer, MPI_Comm comm);

// Advances cells 1 to n of `rod` by so many steps. Cells 0 and n + 1 are ghosts.
void heat_rod(double *rod, int n, int steps, MPI_Comm comm);

// Reads plates[step % 2], ghost rows included, and writes the own rows of the other plate.
typedef void Advance(int step);

// Calls advance(0) to advance(steps - 1), each time with the ghost rows that it reads filled.
// Both plates are strips: `rows` rows of `width` doubles, between two ghost rows.
void heat_plate(double *plates[2], int rows, int width, int steps, Advance *advance, MPI_Comm comm);
