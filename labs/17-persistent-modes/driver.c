#include "kit/driver.h"
#include "kit/work.h"
#include "persistent_modes.h"

static int confirmed;

static void confirm(int index)
{
    lab_work(1);
    confirmed += index == confirmed;
}

TASK(roll_out)
{
    const int count = in_int("count");
    confirmed = 0;
    roll_out(rank == 0 ? in_array(int, "versions") : out_array(int, "versions", count), count,
             confirm, comm);
    put_value("versions confirmed", confirmed);
}

TASK(conveyor)
{
    conveyor(in_array(double, "load"), in_int("n"), in_int("steps"), comm);
}

TASK(couple)
{
    couple(in_array(double, "field"), in_int("n"), in_int("steps"), p - 1 - rank, comm);
}
