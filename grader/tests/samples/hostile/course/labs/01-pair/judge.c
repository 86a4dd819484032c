#include "kit/judge.h"

JUDGE(add)
{
    const int *values = draw_ints(c, 2, 1, 1000000);
    give_value(c, 0, "value", values[0]);
    give_value(c, 1, "value", values[1]);
    expect_value(c, 0, "sum", values[0] + values[1]);
}
