#include "kit/driver.h"
#include "tree_sum.h"

TASK(flat_sum)
{
    flat_sum(in_array(int, "votes"), in_int("n"), in_int("root"), comm);
}

TASK(tree_sum)
{
    tree_sum(in_array(int, "votes"), in_int("n"), in_int("root"), comm);
}

TASK(butterfly_sum)
{
    butterfly_sum(in_array(int, "votes"), in_int("n"), comm);
}
