// Runs on each rank: hands the judge's inputs to the student's function, and reports its result.
#include "kit/driver.h"

#include "@STEM@.h"

TASK(total)
{
    put_value("total", total(in_array(int, "values"), in_int("n"), comm));
}
