// The variables that a command starts with. Free each result with g_strfreev.
#pragma once

// mpilab's own, less all that would steer Open MPI, a batch system, the sanitizer or the loader.
char **environment_new(void);

// Takes `environment`. `settings` is a NULL-terminated list of "NAME=value", or NULL.
char **environment_add(char **environment, const char *const *settings);
