#include "kit/driver.h"
#include "scan.h"

TASK(last_page)
{
    put_value("last page", last_page(in_int("pages"), comm));
}

TASK(running_balance)
{
    running_balance(in_array(long, "amounts"), in_count("amounts"), comm);
}

TASK(keep_above)
{
    int *values = in_array(int, "values");
    const int n = in_count("values");
    const Kept kept = keep_above(values, n, in_int("limit"), comm);
    put_value("count", kept.count);
    put_value("offset", kept.offset);
    put_value("total", kept.total);
    put_array("kept", values, kept.count >= 0 && kept.count <= n ? kept.count : 0);
}

TASK(fill_gaps)
{
    fill_gaps(in_array(int, "readings"), in_count("readings"), comm);
}
