#include "@STEM@.h"

int total(const int *values, int n, MPI_Comm comm)
{
    // TODO: add up this rank's values, and then all the ranks' sums.
    return 0;
}
