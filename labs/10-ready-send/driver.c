#include "kit/driver.h"
#include "ready_send.h"

TASK(look_up)
{
    const int n = in_int("n"), server = in_int("server");
    look_up(in_array(int, "table"), in_int("wanted"),
            rank == server ? NULL : out_array(int, "row", n), n, server, comm);
}

TASK(collect_tiles)
{
    const int n = in_int("n");
    collect_tiles(in_array(int, "tile"), rank == 0 ? out_array(int, "picture", (long)p *n) : NULL,
                  n, comm);
}

TASK(relay)
{
    put_value("token", relay(in_int("spice"), in_int("laps"), comm));
}
