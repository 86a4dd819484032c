#include "heat.h"
#include "kit/strip.h"
#include "persistent.h"

static int readings_taken;
static double *plates[2];

static double thermometer(void)
{
    const int index = readings_taken++;
    return index < in_count("weather") ? in_array(double, "weather")[index] : 0;
}

TASK(log_readings)
{
    const int steps = in_int("steps");
    readings_taken = 0;
    log_readings(rank == 0 ? out_array(double, "readings", steps) : NULL, steps, thermometer, comm);
}

TASK(heat_rod)
{
    double *rod = in_strip(double, "rod", 1);
    heat_rod(rod, in_strip_rows(1), in_int("steps"), comm);
    put_strip(rod, 1);
    put_array("rod[0]", rod, 1);
    put_array("rod[n + 1]", rod + in_strip_rows(1) + 1, 1);
}

static void advance(int step)
{
    const int width = in_int("width");
    heat_plate_step(plates[step & 1], plates[!(step & 1)], in_strip_rows(width), width);
}

TASK(heat_plate)
{
    const int width = in_int("width"), steps = in_int("steps");
    plates[0] = in_strip(double, "plates[0]", width);
    plates[1] = in_strip(double, "plates[1]", width);
    heat_plate((double *[]){plates[0], plates[1]}, in_strip_rows(width), width, steps, advance,
               comm);
    put_strip(plates[steps % 2], width);
}
