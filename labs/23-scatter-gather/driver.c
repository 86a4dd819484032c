#include "kit/driver.h"
#include "kit/work.h"
#include "scatter_gather.h"

TASK(collect_ranges)
{
    const int root = in_int("root");
    collect_ranges(in_array(double, "readings"), in_count("readings"),
                   rank == root ? out_array(double, "ranges", 2L * p) : NULL, root, comm);
}

TASK(add_vectors)
{
    const int n = in_int("n"), root = in_int("root");
    add_vectors(in_array(double, "a"), in_array(double, "b"),
                rank == root ? out_array(double, "sum", n) : NULL, n, root, comm);
}

static int slow_function(int value)
{
    lab_work(1);
    return (int)(10U * (unsigned)value + 1); // padding may hold anything
}

TASK(apply_all)
{
    apply_all(in_array(int, "values"), in_count("values"), slow_function, in_int("root"), comm);
}
