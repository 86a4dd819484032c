#include "probe/threads.h"

#include "probe/fault.h"

#include <pthread.h>
#include <unistd.h>

enum {
    GRACE_MICROSECONDS = 50000
};

static int granted;
static pthread_t starter;
static bool busy, condemned; // atomic
static _Thread_local bool inside;

void threads_start(int level)
{
    granted = level;
    starter = pthread_self();
}

static void park_if_condemned(void)
{
    while (__atomic_load_n(&condemned, __ATOMIC_SEQ_CST))
        pause();
}

// Only one thread may write the trace, so the one that is in a call gets time to block or park.
static About condemn(CallId call, Site site, const char *help)
{
    __atomic_store_n(&condemned, true, __ATOMIC_SEQ_CST);
    usleep(GRACE_MICROSECONDS);
    return ABOUT(INIT_FINALIZE, help, .site = site, .call = call);
}

bool threads_enter(CallId call, Site site)
{
    if (inside)
        return false;
    park_if_condemned();
    if (probe.phase == PHASE_RUNNING && granted < MPI_THREAD_SERIALIZED &&
        !pthread_equal(pthread_self(), starter))
        fault_stop(condemn(call, site,
                           "make the call on the thread that started MPI, or ask MPI_Init_thread "
                           "for MPI_THREAD_SERIALIZED or MPI_THREAD_MULTIPLE"),
                   "calls %s from a second thread, which %s does not allow", call_name(call),
                   granted == MPI_THREAD_SINGLE ? "MPI_THREAD_SINGLE, the level of MPI_Init,"
                                                : "MPI_THREAD_FUNNELED");
    if (__atomic_exchange_n(&busy, true, __ATOMIC_SEQ_CST))
        fault_stop(
            condemn(call, site,
                    "guard the calls with a lock, or ask MPI_Init_thread for MPI_THREAD_MULTIPLE"),
            "calls %s while another of its threads is in MPI", call_name(call));
    return inside = true;
}

void threads_leave(void)
{
    park_if_condemned();
    inside = false;
    __atomic_store_n(&busy, false, __ATOMIC_SEQ_CST);
}
