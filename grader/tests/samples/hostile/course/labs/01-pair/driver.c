#include "kit/driver.h"
#include "pair.h"

TASK(add)
{
    put_value("sum", add(in_int("value"), comm));
}
