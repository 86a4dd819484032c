// Each rank first boils its own data down, and one collective call then combines the ranks' parts.
// Cost: about log2(p) rounds a call, however many elements it carries.
#include "reduce.h"

#include <math.h>

void total_rain(const double *rain, double *total, int days, int root, MPI_Comm comm)
{
    MPI_Reduce(rain, total, days, MPI_DOUBLE, MPI_SUM, root, comm);
}

void common_hours(unsigned *hours, int days, MPI_Comm comm)
{
    MPI_Allreduce(MPI_IN_PLACE, hours, days, MPI_UNSIGNED, MPI_BAND, comm);
}

void remove_mean(double *readings, int n, MPI_Comm comm)
{
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += readings[i];

    // A double holds any int exactly, so the count can travel with the sum.
    double totals[] = {sum, n};
    MPI_Allreduce(MPI_IN_PLACE, totals, 2, MPI_DOUBLE, MPI_SUM, comm);
    for (int i = 0; i < n; i++)
        readings[i] -= totals[0] / totals[1];
}

Reading warmest(const double *readings, int n, int first, MPI_Comm comm)
{
    Reading best = {-INFINITY, 0};
    for (int i = 0; i < n; i++)
        if (readings[i] > best.value)
            best = (Reading){readings[i], first + i};
    MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, comm);
    return best;
}
