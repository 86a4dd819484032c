#include "kit/driver.h"
#include "deadlock.h"

TASK(swap_backups)
{
    const int n = in_int("n");
    swap_backups(in_array(int, "mine"), out_array(int, "backup", n), n, comm);
}

TASK(rotate)
{
    rotate(in_array(int, "block"), in_int("n"), in_int("distance"), comm);
}

TASK(smooth)
{
    put_value("mean", smooth(in_double("temperature"), in_double("outside"), comm));
}

TASK(settle_debts)
{
    settle_debts(in_array(int, "owes"), out_array(int, "is_owed", p), comm);
}
