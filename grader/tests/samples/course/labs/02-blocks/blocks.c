#include "blocks.h"

// TODO
int block_size(int n, int p, int rank) { return 0; }
char *fetch(const char *text, int n, double *ratio, MPI_Comm comm) { return 0; }
