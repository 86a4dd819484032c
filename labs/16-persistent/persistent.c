#include "persistent.h"
#include "heat.h"

#include <stdlib.h>
#include <string.h>

void log_readings(double *readings, int steps, Thermometer *thermometer, MPI_Comm comm)
{
    // TODO: on ranks 0 and 1, make one request, use it `steps` times, and free it.
}

void heat_rod(double *rod, int n, int steps, MPI_Comm comm)
{
    // TODO: describe the halo exchange once. In each step, run it and call heat_rod_step.
}

void heat_plate(double *plates[2], int rows, int width, int steps, Advance *advance, MPI_Comm comm)
{
    // TODO: in each step, fill the ghost rows of plates[step % 2] and call advance(step).
}
