// TODO: write your answer in this file, as the assignment says.
#include <mpi.h>
