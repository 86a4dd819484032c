#include "blocks.h"
#include <criterion/criterion.h>

Test(sizes, even) { cr_assert_eq(block_size(8, 4, 0), 2, "got %d", block_size(8, 4, 0)); }
Test(sizes, uneven) { cr_assert_eq(block_size(9, 4, 0), 3, "got \"%d\"", block_size(9, 4, 0)); }
