#include "kit/driver.h"
#include "kit/work.h"
#include "uneven_blocks.h"

static bool is_even(int value)
{
    lab_work(1);
    return value % 2 == 0;
}

TASK(keep_matches)
{
    int *values = in_array(int, "values");
    const int n = in_int("n"), kept = keep_matches(values, n, is_even, in_int("root"), comm);
    put_value("return value", kept);
    if (values)
        put_array("values kept", values, kept < 0 || kept > n ? 0 : kept);
}

TASK(deal_cyclic)
{
    deal_cyclic(in_array(int, "values"), in_int("n"), in_int("width"),
                out_array(int, "mine", in_int("room")), in_int("root"), comm);
}
