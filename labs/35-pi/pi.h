#pragma once

// The first of the rank's strips, when n are cut into `size` blocks that differ by at most one.
// A block ends where the next begins, so for rank == size this is n.
int block_start(int rank, int size, int n);
