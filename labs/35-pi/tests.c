// What block_start must do. No MPI is needed to test it: make test
#include "pi.h"

#include <criterion/criterion.h>
#include <limits.h>

static void check_blocks(int size, int n)
{
    cr_assert_eq(block_start(0, size, n), 0, "block_start(0, %d, %d) is %d, but should be 0", size,
                 n, block_start(0, size, n));
    cr_assert_eq(block_start(size, size, n), n,
                 "block_start(%d, %d, %d) is %d, but the last block should end at %d", size, size,
                 n, block_start(size, size, n), n);
    for (int rank = 0; rank < size; rank++) {
        const long count = (long)block_start(rank + 1, size, n) - block_start(rank, size, n);
        const long least = n / size;
        cr_assert(count == least || count == least + 1,
                  "of %d strips on %d ranks, rank %d gets %ld, but should get %ld or %ld", n, size,
                  rank, count, least, least + 1);
    }
}

Test(blocks, are_even_and_cover_every_strip)
{
    check_blocks(4, 11);
    for (int size = 1; size <= 9; size++)
        for (int n = 0; n <= 30; n++)
            check_blocks(size, n);
}

Test(blocks, do_not_overflow)
{
    check_blocks(4, 2000000000);
    check_blocks(64, INT_MAX);
}
