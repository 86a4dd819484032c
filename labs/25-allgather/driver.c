#include "kit/driver.h"
#include "allgather.h"

TASK(race_place)
{
    put_value("place", race_place(in_double("seconds"), comm));
}

TASK(multiply)
{
    const int count = in_int("count");
    multiply(in_array(double, "rows"), in_array(double, "x"), out_array(double, "y", count), count,
             comm);
}

TASK(merge_sightings)
{
    int *total = out_array(int, "total", 1);
    const int *merged =
        merge_sightings(in_array(int, "sightings"), in_count("sightings"), total, comm);
    put_owned_array("merged list", merged, *total);
}

TASK(migrate)
{
    migrate(in_array(double, "rows"), in_array(int, "counts"), in_array(double, "people"),
            in_int("n"), in_int("years"), comm);
}
