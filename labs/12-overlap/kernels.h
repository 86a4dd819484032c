// The arithmetic of tasks 3 and 4. lab_work marks it in the trace, for the grader and the viewer.
#pragma once

#include "work.h"

// Computes result[first] to result[last], if there are any. Each reads its two neighbours.
static inline void smooth_cells(const double *signal, double *result, int first, int last)
{
    for (int cell = first; cell <= last; cell++)
        result[cell] = (signal[cell - 1] + 2 * signal[cell] + signal[cell + 1]) / 4;
    if (first <= last)
        lab_work(last - first + 1);
}

// Adds to `forces` the pull of n `others` on n `bodies`. All are positions on a line.
// The pull fades at very short range, so a body does not pull itself.
static inline void add_pull(const double *bodies, const double *others, double *forces, int n)
{
    for (int body = 0; body < n; body++)
        for (int other = 0; other < n; other++) {
            const double distance = others[other] - bodies[body];
            forces[body] += distance / (1 + distance * distance);
        }
    lab_work(n * n);
}
