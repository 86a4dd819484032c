// Cuts n items into p consecutive blocks whose sizes differ by at most one, the longer ones first.
// For drivers and judges alike.
#pragma once

// The index of the rank's first item. For rank p it is n.
static inline int kit_block_start(int n, int p, int rank)
{
    return rank * (n / p) + (rank < n % p ? rank : n % p);
}

static inline int kit_block_count(int n, int p, int rank)
{
    return n / p + (rank < n % p);
}

// For a judge: gives each rank its block of `whole`, or expects it there. `whole` has n items of
// `width` elements each, such as the rows of a matrix.
#define give_blocks(c, p, name, whole, n, width) \
    KIT_EACH_BLOCK(give_array, c, p, name, whole, n, width)
#define expect_blocks(c, p, name, whole, n, width) \
    KIT_EACH_BLOCK(expect_array, c, p, name, whole, n, width)

#define KIT_EACH_BLOCK(state, c, p, name, whole, n, width)                              \
    for (int kit_rank = 0; kit_rank < (p); kit_rank++)                                  \
    state(c, kit_rank, name, (whole) + (long)kit_block_start(n, p, kit_rank) * (width), \
          (long)kit_block_count(n, p, kit_rank) * (width))
