// lab_work(units) tells mpilab that this rank has just computed so much. It takes no time, and
// under plain mpirun it does nothing.
#pragma once

void probe_work(unsigned units) __attribute__((weak));

// A macro, so that the trace names the caller's line.
#define lab_work(units) (probe_work ? probe_work(units) : (void)0)
