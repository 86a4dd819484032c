#include "kit/driver.h"
#include "reduce.h"

TASK(total_rain)
{
    const int days = in_int("days"), root = in_int("root");
    double *total = rank == root ? out_array(double, "total", days) : NULL;
    total_rain(in_array(double, "rain"), total, days, root, comm);
}

TASK(common_hours)
{
    common_hours(in_array(unsigned, "hours"), in_int("days"), comm);
}

TASK(remove_mean)
{
    remove_mean(in_array(double, "readings"), in_count("readings"), comm);
}

TASK(warmest)
{
    const Reading best =
        warmest(in_array(double, "readings"), in_count("readings"), in_int("first"), comm);
    put_value("value", best.value);
    put_value("index", best.index);
}
