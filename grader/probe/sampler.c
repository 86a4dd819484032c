// A timer on the main thread's own CPU clock fires only while that thread runs, so it never
// interrupts a sleep, and limits based on it do not depend on the machine's load.
#include "probe/fault.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

enum {
    PERIOD_NANOSECONDS = 4000000
};

static void on_tick(int signal)
{
    static uint64_t last_time, last_polls;
    (void)signal;
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    const uint64_t now = (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
    const LiveState state = live->state;
    if (state == LIVE_COMPUTING && live->polls != last_polls && live->polls != 0)
        live->cpu_polling += now - last_time;
    else if (state == LIVE_COMPUTING)
        live->cpu_computing += now - last_time;
    else
        live->cpu_in_call += now - last_time;
    last_time = now;
    last_polls = live->polls;

    // Inside a call the trace may be half written; the record of the call then tells the line.
    if (live->halt && state == LIVE_COMPUTING && !probe.in_call) {
        writer_rewind();
        fault_stop(ABOUT(LIMIT_EXCEEDED, NULL, .flags = FAULT_HALTED), "is here");
    }
}

void sampler_install(void)
{
    const int signal = SIGRTMAX - 3;
    sigaction(signal, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = signal};
    event._sigev_un._tid = gettid(); // glibc has no public name for this field before 2.41
    timer_t timer;
    const struct timespec period = {.tv_nsec = PERIOD_NANOSECONDS};
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0)
        timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
}
