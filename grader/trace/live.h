// How the launcher and a running rank talk: through files in the folder named by MPILAB_BOX.
//
//   plan.N    launcher to rank N: a Plan, read as the program or the case begins
//   trace.N   rank N to launcher: a LiveHeader, then records from LIVE_RECORDS_OFFSET on.
//             The rank creates it, and holds a lock on it to show that it lives; the launcher
//             reads it with pread, as hostile input
//   out.N     the rank's standard output, and err.N its standard error; emptied for each case
//   in.N      if it exists, a file or FIFO that becomes the rank's standard input as it loads
//   bell      a FIFO that the launcher holds open; a rank writes a byte when it ends or stops
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define LIVE_BOX_VARIABLE "MPILAB_BOX"

// Put before each of the program's arguments, and taken off by the probe. Otherwise mpirun would
// act on some of them itself, such as "--mca" and ":".
#define LIVE_ARGUMENT_GUARD "+"

enum {
    LIVE_RECORDS_OFFSET = 4096,
    LIVE_SEE_LOG = -1, // in place of an errno: the host has said why in mpirun's log
};
#define LIVE_MAX_BYTES (UINT64_C(1) << 31)

enum {
    PLAN_UNBUFFERED = 1, // standard sends are synchronous, and blocking collectives synchronise
    PLAN_OPEN = 2, // the program uses calls that the probe does not know, so trust strange handles
    PLAN_THREADS = 4,      // it can start threads, so do not record under MPI_THREAD_MULTIPLE
    PLAN_BLIND = 8,        // it goes round the probe, so record only crashes
    PLAN_WATCH_SENDS = 16, // poison pending send buffers too, to find the line that writes one
    PLAN_REHEARSAL = 32,   // a hidden rerun: the files that it writes go to the box
    PLAN_BUFFERED = 64,    // MPI_Send and MPI_Isend finish alone, whatever their size
    PLAN_LATE = 128,       // a request fails its first test
    PLAN_WIDE = 256,       // poison the whole of the last 8 bytes of a pending receive
    PLAN_LAYOUTS = 512,    // the types of its variables can be looked up
};

typedef struct {
    uint32_t serial; // counts the runs of a job from 1
    uint32_t flags;
    uint32_t count;
    int32_t choices[]; // for the rank's nth choice
} Plan;

// A choice is a source, a place among a call's requests, or one of these.
enum {
    PLAN_FREE = -1,
    PLAN_SEVERAL_PLACES = 30,
    PLAN_SEVERAL = 1 << PLAN_SEVERAL_PLACES, // with a lower bit for each place
};

static inline bool plan_has_place(int32_t choice, int place)
{
    if (choice < PLAN_SEVERAL)
        return choice == place;
    return place < PLAN_SEVERAL_PLACES && (choice >> place & 1);
}

typedef enum {
    LIVE_STARTING,
    LIVE_COMPUTING,
    LIVE_IN_CALL,
    LIVE_FINALIZING, // asleep in MPI_Finalize until the others come, so its CPU time stands still
    LIVE_STOPPED,    // parked after a fatal fault, so that mpirun does not kill the others
    LIVE_ENDED,      // wrote its EndRecord and flushed its output; parked, or awaiting a new case
    LIVE_FULL,       // parked because the trace reached LIVE_MAX_BYTES
    LIVE_BROKEN,     // parked because the probe itself failed, with errno in `error`
} LiveState;

typedef struct {
    uint32_t serial;   // of the plan; the rest is stale until this is the current one
    uint32_t state;    // a LiveState
    uint64_t length;   // bytes of whole records
    uint64_t progress; // grows when a call begins or returns, but not for repeated polls or queries
    uint64_t calls;    // recorded so far
    uint64_t polls;    // failed so far
    uint64_t held;     // those among them that a plan had narrowed
    // The main thread's CPU time in microseconds, sampled every few milliseconds of it.
    uint64_t cpu_computing, cpu_in_call, cpu_polling;
    int32_t error;

    // The one field that the launcher writes: asks a busy rank to record where it is, and stop.
    uint32_t halt;
} LiveHeader;
