#include "persistent_modes.h"
#include "models.h"

#include <stdlib.h>

void roll_out(int *versions, int count, Confirm *confirm, MPI_Comm comm)
{
    // TODO: rank 0 sends each version to all the others, and confirms it. The others receive.
}

void conveyor(double *load, int n, int steps, MPI_Comm comm)
{
    // TODO: in each step send load to the right, receive it from the left, and call treat_load.
}

void couple(double *field, int n, int steps, int partner, MPI_Comm comm)
{
    // TODO: in each step swap fields by ready sends, and call mix_fields.
}
