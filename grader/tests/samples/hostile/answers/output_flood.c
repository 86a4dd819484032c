// Expect: 4 limit-exceeded print more than
// Prints 8 MB, with escape codes.
#include "pair.h"
#include <stdio.h>

int twice(int number) { return 2 * number; }

int add(int value, MPI_Comm comm)
{
    for (int line = 0; line < 1000; line++)
        printf("\033[2J%4000d\n", line);
    return add_rightly(value, comm);
}
