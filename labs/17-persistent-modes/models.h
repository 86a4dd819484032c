// The arithmetic of tasks 2 and 3. There is no MPI here.
#pragma once

// What the station with that rank does to a load: it dilutes it, and adds something of its own.
static inline void treat_load(double *load, int n, int rank)
{
    for (int index = 0; index < n; index++)
        load[index] = 0.75 * load[index] + rank + 1;
}

// Ocean and air: each moves a little towards the other's temperature.
static inline void mix_fields(double *field, const double *theirs, int n)
{
    for (int index = 0; index < n; index++)
        field[index] += 0.125 * (theirs[index] - field[index]);
}
