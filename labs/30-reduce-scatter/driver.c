#include "kit/driver.h"
#include "reduce_scatter.h"

TASK(parcels_for_me)
{
    put_value("parcels", parcels_for_me(in_array(int, "addresses"), in_count("addresses"), comm));
}

TASK(multiply)
{
    multiply(in_array(double, "columns"), in_array(double, "x"),
             out_array(double, "y", in_count("x")), in_int("n"), in_array(int, "counts"), comm);
}

TASK(train_step)
{
    train_step(in_array(double, "weights"), in_array(double, "velocity"),
               in_array(double, "gradient"), in_int("n"), in_array(int, "counts"), comm);
}
