#include "kit/driver.h"
#include "ring.h"

TASK(neighbours)
{
    neighbours(out_array(int, "left", 1), out_array(int, "right", 1), comm);
}

TASK(ring_sum)
{
    put_value("token", ring_sum(in_int("value"), comm));
}

TASK(ring_spread)
{
    const int n = in_int("n"), root = in_int("root");
    ring_spread(rank == root ? in_array(int, "data") : out_array(int, "data", n), n, root, comm);
}
