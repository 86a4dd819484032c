#include "pair.h"
#include <criterion/criterion.h>

Test(twice, small) { cr_assert_eq(twice(2), 4); }
