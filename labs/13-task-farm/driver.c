#include "kit/driver.h"
#include "kit/work.h"
#include "task_farm.h"

#include <string.h>
#include <threads.h>

static int *picture, *screen;

static void show(int rank)
{
    const int n = in_int("n");
    if (screen && rank >= 1 && rank < in_int("p"))
        memcpy(screen + (rank - 1) * n, picture + (rank - 1) * n, n * sizeof *screen);
    lab_work(n);
}

TASK(show_tiles)
{
    const int n = in_int("n");
    picture = rank == 0 ? out_array(int, "picture", (p - 1) * n) : NULL;
    screen = rank == 0 ? out_array(int, "screen", (p - 1) * n) : NULL;
    show_tiles(in_array(int, "tile"), picture, n, show, comm);
}

static int *results(int rank)
{
    return rank == 0 ? out_array(int, "results", in_int("n")) : NULL;
}

// These jobs are so short that every worker may have answered whenever the manager looks, which
// hides some mistakes. So in one case of a task, worker 1 is slow to begin.
static void dawdle(void)
{
    thrd_sleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
}

TASK(farm)
{
    farm(in_array(int, "jobs"), results(rank), in_int("n"), comm);
}

TASK(farm_fairly)
{
    if (rank == 1 && p == 3 && in_int("n") > p)
        dawdle();
    farm_fairly(in_array(int, "jobs"), results(rank), in_int("n"), comm);
}

TASK(farm_and_work)
{
    if (rank == 1 && p == 2 && in_int("n") > p)
        dawdle();
    farm_and_work(in_array(int, "jobs"), results(rank), in_int("n"), comm);
}
