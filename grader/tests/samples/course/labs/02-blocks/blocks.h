#pragma once
#include "work.h"
#include <mpi.h>

int block_size(int n, int p, int rank);
char *fetch(const char *text, int n, double *ratio, MPI_Comm comm);
