#include "kit/driver.h"
#include "kit/work.h"
#include "standard_send.h"

TASK(invoice)
{
    put_value("total",
              invoice(in_array(int, "prices"), in_array(int, "quantities"), in_int("n"), comm));
}

TASK(deal)
{
    const int n = in_int("n");
    deal(in_array(int, "deck"), out_array(int, "hand", n), n, in_int("root"), comm);
}

static int square(int job)
{
    lab_work(1);
    return job * job;
}

TASK(farm_out)
{
    const int n = in_int("n");
    farm_out(in_array(int, "jobs"), rank == 0 ? out_array(int, "answers", n) : NULL, n, square,
             comm);
}

TASK(migrate)
{
    const int n = in_int("n");
    migrate(in_array(int, "leaving"), out_array(int, "arriving", n), n, in_int("to"),
            in_int("from"), comm);
}
