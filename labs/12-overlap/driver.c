#include "kit/strip.h"
#include "kit/work.h"
#include "overlap.h"

static int pieces_done;
static MPI_Comm everyone;

static void work(int piece __attribute__((unused)))
{
    lab_work(100);
    pieces_done++;
}

// Unless `late` is 0, the other ranks begin only once so many pieces are done.
static void work_for_latecomers(int piece)
{
    work(piece);
    if (pieces_done == in_int("late"))
        MPI_Barrier(everyone);
}

TASK(save_snapshot)
{
    const int n = in_int("n"), late = in_int("late");
    pieces_done = 0;
    everyone = comm;
    if (late && rank > 0)
        MPI_Barrier(comm);
    save_snapshot(rank == 0 ? in_array(double, "snapshot") : out_array(double, "snapshot", n), n,
                  in_int("pieces"), work_for_latecomers, comm);
    if (rank == 0 && pieces_done < late)
        MPI_Barrier(comm);
    put_value("pieces done", pieces_done);
}

// The other ranks send their reports between these two barriers.
static void let_them_report(void)
{
    MPI_Barrier(everyone);
    MPI_Barrier(everyone);
}

static void chore(int piece)
{
    work(piece);
    if (pieces_done == in_int("late"))
        let_them_report();
}

TASK(collect_reports)
{
    const int late = in_int("late");
    pieces_done = 0;
    everyone = comm;
    if (late && rank > 0)
        MPI_Barrier(comm);
    int *reports = rank == 0 ? out_array(int, "reports", p) : NULL;
    put_value("done", collect_reports(in_int("report"), reports, in_int("chores"), chore, comm));
    if (late && rank > 0)
        MPI_Barrier(comm);
    else if (pieces_done < late)
        let_them_report();
}

TASK(smooth)
{
    double *result = out_array(double, "result", in_int("n") + 2);
    smooth(in_strip(double, "signal", 1), result, in_int("n"), comm);
    put_strip(result, 1);
}

TASK(add_forces)
{
    add_forces(in_array(double, "bodies"), in_array(double, "forces"), in_int("n"), comm);
}
