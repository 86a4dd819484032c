// lab_work(units) tells mpilab that this rank has just computed so much. It takes no time, and
// under plain mpirun it does nothing.
#pragma once

void probe_work(unsigned units) __attribute__((weak));

// A block with a negative count is an empty one.
static inline unsigned work_units(long units)
{
    return units > 0 ? (unsigned)units : 0;
}

// A macro, so that the trace names the caller's line.
#define lab_work(units) (probe_work ? probe_work(work_units(units)) : (void)0)
