#include "kit/driver.h"
#include "tree_broadcast.h"

static int *data_of(int rank)
{
    return rank == in_int("root") ? in_array(int, "data") : out_array(int, "data", in_int("n"));
}

TASK(flat_broadcast)
{
    flat_broadcast(data_of(rank), in_int("n"), in_int("root"), comm);
}

TASK(tree_broadcast)
{
    tree_broadcast(data_of(rank), in_int("n"), in_int("root"), comm);
}

TASK(pipeline_broadcast)
{
    pipeline_broadcast(data_of(rank), in_int("n"), in_int("piece"), in_int("root"), comm);
}
