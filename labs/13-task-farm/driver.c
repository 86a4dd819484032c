#include "kit/driver.h"
#include "collatz.h"
#include "task_farm.h"

#include <stdbool.h>
#include <string.h>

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

// The jobs are so short that chance would decide who finishes first, and which mistakes show. So in
// some cases the judge fixes it: a job of the `slow` rank lasts until the `quick` rank has done one
// of its own and is back in MPI. The two agree on that in private, with two empty messages.
static struct {
    bool due; // this rank has yet to play its part
    int jobs; // that it has begun
    MPI_Comm comm;
    MPI_Request requests[2];
} pace;

static void play_part(void)
{
    if (in_int("rank") == in_int("slow")) {
        MPI_Recv(NULL, 0, MPI_INT, in_int("quick"), 0, pace.comm, MPI_STATUS_IGNORE);
        MPI_Ssend(NULL, 0, MPI_INT, in_int("quick"), 0, pace.comm);
    } else {
        MPI_Irecv(NULL, 0, MPI_INT, in_int("slow"), 0, pace.comm, &pace.requests[0]);
        MPI_Isend(NULL, 0, MPI_INT, in_int("slow"), 0, pace.comm, &pace.requests[1]);
    }
    pace.due = false;
}

void collatz_begins(void)
{
    if (pace.due && ++pace.jobs == in_int("at job"))
        play_part();
}

static void begin_pacing(MPI_Comm comm)
{
    pace.due = in_count("at job") > 0;
    pace.jobs = 0;
    pace.requests[0] = pace.requests[1] = MPI_REQUEST_NULL;
    if (in_count("slow") > 0)
        MPI_Comm_dup(comm, &pace.comm);
}

static void end_pacing(void)
{
    if (in_count("slow") == 0)
        return;
    if (pace.due)
        play_part();
    MPI_Waitall(2, pace.requests, MPI_STATUSES_IGNORE);
    MPI_Comm_free(&pace.comm);
}

TASK(farm)
{
    farm(in_array(int, "jobs"), results(rank), in_int("n"), comm);
}

TASK(farm_fairly)
{
    begin_pacing(comm);
    farm_fairly(in_array(int, "jobs"), results(rank), in_int("n"), comm);
    end_pacing();
}

TASK(farm_and_work)
{
    begin_pacing(comm);
    farm_and_work(in_array(int, "jobs"), results(rank), in_int("n"), comm);
    end_pacing();
}
