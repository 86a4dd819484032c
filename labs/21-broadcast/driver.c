#include "kit/driver.h"
#include "broadcast.h"

TASK(share_seed)
{
    const int root = in_int("root");
    share_seed(rank == root ? in_array(int, "seed") : out_array(int, "seed", 1), root, comm);
}

TASK(share_text)
{
    const char *copy = share_text(in_text("text"), in_int("root"), comm);
    put_owned_text("copy", copy);
}

TASK(share_system)
{
    const int root = in_int("root"), bodies = in_int("bodies");
    System system = {0};
    if (rank == root)
        system =
            (System){in_int("steps"), in_double("time_step"), bodies, in_array(double, "masses")};
    share_system(&system, root, comm);
    put_value("system->steps", system.steps);
    put_value("system->time_step", system.time_step);
    put_value("system->bodies", system.bodies);
    put_array("system->masses", system.masses, bodies);
}

TASK(solve_triangle)
{
    solve_triangle(in_array(double, "row"), in_double("b"), out_array(double, "x", p), comm);
}
