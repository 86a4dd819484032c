// The host's own failures happen between cases, which is how the launcher tells them from a case's.
#pragma once

// Remembers where mpirun's log is, before the probe redirects standard error.
void fail_prepare(void);

// Writes the reason to that log, and ends the rank.
_Noreturn void fail(const char *what, const char *why);
