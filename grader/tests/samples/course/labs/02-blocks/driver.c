#include "blocks.h"
#include "kit/driver.h"

TASK(fetch)
{
    put_text("copy", fetch(in_text("text"), in_int("n"), out_array(double, "ratio", 1), comm));
}
