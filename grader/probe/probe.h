// The probe stands between the program and Open MPI, through the profiling interface. Every
// wrapper has one shape:
//
//     if (!ENTER(Name)) return PMPI_Name(...);    not recording, or called from inside MPI
//     ...check the arguments, post operations...
//     return call_leave(PMPI_Name(...));
//
// A failed check normally stops the rank. Where the program asked for error codes it instead
// sets probe.unmodelled, and Open MPI gets the call unchanged.
#pragma once

#include "probe/writer.h"

#include <mpi.h>

typedef enum {
    PHASE_BEFORE_INIT,
    PHASE_RUNNING,
    PHASE_FINALIZED,
} Phase;

typedef struct {
    bool recording;
    Phase phase;
    const Plan *plan;
    uint32_t choices, operations, completions; // so far
    uintptr_t code_base, code_start, code_end; // of the program's own module
    bool returns_errors;                       // from calls that have no valid communicator

    // The call in progress.
    bool in_call;
    CallId call;
    Site site;
    uint8_t flags;      // CALL_*
    bool lenient;       // a bad argument is for Open MPI to answer with an error code
    bool forced;        // the plan narrows it
    bool unmodelled;    // it posts nothing: its arguments are bad, or unknown to the probe
    CallRecord *record; // NULL until it is written
} Probe;

extern Probe probe;
extern _Thread_local bool probe_on_main_thread __attribute__((tls_model("initial-exec")));

#define ENTER(name) call_enter(CALL_##name, __builtin_return_address(0))

static inline bool probe_plans(uint32_t flag)
{
    return probe.plan->flags & flag;
}

static inline Site probe_site(uintptr_t address)
{
    return address >= probe.code_start && address < probe.code_end
               ? (Site)(address - probe.code_base)
               : 0;
}

void calls_reset(void);
bool call_enter(CallId call, const void *return_address);
int call_leave(int result);

// Writes the call's record if that has not happened yet. Polls and queries put it off.
CallRecord *call_record(void);

// For a poll that failed: true if it is new and so was recorded. `key` tells polls apart.
bool call_in_vain(uint64_t key);

// The call uses something that the probe does not know.
void call_opaque(void);

// What the plan wants of the next choice, or PLAN_FREE. Count it in probe.choices once it is made.
int call_forced_choice(void);
