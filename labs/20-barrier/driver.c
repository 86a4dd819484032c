#include "kit/driver.h"
#include "barrier.h"
#include "kit/work.h"
#include "marks.h"

#include <time.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double job_seconds;

// It lasts long enough for any clock to notice.
static void job(void)
{
    const double start = now();
    lab_work(MARK_JOB);
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    job_seconds = now() - start;
}

TASK(time_job)
{
    job_seconds = 0;
    lab_work(MARK_ARRIVAL);
    const double start = now();
    put_value("seconds", time_job(job, comm));
    put_value("whole call", now() - start);
    put_value("own job", job_seconds);
    lab_work(MARK_DEPARTURE);
}

TASK(save_in_batches)
{
    save_in_batches(job, in_int("width"), comm);
}

TASK(flat_barrier)
{
    lab_work(MARK_ARRIVAL);
    flat_barrier(comm);
    lab_work(MARK_DEPARTURE);
}

TASK(fast_barrier)
{
    lab_work(MARK_ARRIVAL);
    fast_barrier(comm);
    lab_work(MARK_DEPARTURE);
}
