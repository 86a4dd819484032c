#include "kit/driver.h"
#include "alltoall.h"

TASK(settle_up)
{
    settle_up(in_array(int, "owes"), out_array(int, "balance", p), comm);
}

TASK(transpose)
{
    transpose(in_array(int, "rows"), out_array(int, "result", in_count("rows")), in_int("count"),
              comm);
}

TASK(bucket_sort)
{
    int *total = out_array(int, "total", 1);
    const int *sorted =
        bucket_sort(in_array(int, "keys"), in_count("keys"), in_int("width"), total, comm);
    put_owned_array("sorted keys", sorted, *total);
}

TASK(rows_to_columns)
{
    rows_to_columns(in_array(int, "rows"), out_array(int, "columns", in_count("rows")),
                    in_array(int, "counts"), in_int("n"), comm);
}
