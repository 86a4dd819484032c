/* Runs the real programs, each test in an empty folder of its own. */
#ifndef COMMAND_H
#define COMMAND_H

#include <glib.h>

/* A suite's fixtures. */
void command_set_up(void);
void command_tear_down(void);

/* Lets this process and its children start MPI quickly, whoever and wherever they are. */
void command_configure_mpi(void);

/* Strings that these functions return last until the test ends. */
struct outcome {
    int status; /* as a shell gives it */
    const char *output, *errors;
};

/* `program` is relative to the build folder, and spaces separate the arguments. With one rank
 * there is no mpirun. `prepare`, if not NULL, runs in the child before the program does. */
struct outcome command_run(const char *program, int ranks, const char *arguments,
                           GSpawnChildSetupFunc prepare);

/* Runs mpilab-lda, which must succeed. */
struct outcome command_train(int ranks, const char *arguments);

/* The log-likelihood per token in the summary line. */
double command_likelihood(struct outcome outcome);

void file_write(const char *path, const char *text);
const char *file_read(const char *path);

#endif
