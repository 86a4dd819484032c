#include "@STEM@.h"

int total(const int *values, int n, MPI_Comm comm)
{
    int mine = 0, sum = 0;
    for (int index = 0; index < n; index++)
        mine += values[index];
    MPI_Allreduce(&mine, &sum, 1, MPI_INT, MPI_SUM, comm);
    return sum;
}
