#include "kit/driver.h"
#include "ping_pong.h"

TASK(hand_over)
{
    hand_over(in_array(int, "value"), in_int("from"), in_int("to"), comm);
}

TASK(square_remotely)
{
    square_remotely(in_array(double, "values"), in_int("n"), comm);
}

TASK(rally)
{
    put_value("ball", rally(in_int("power"), in_int("hits"), comm));
}
