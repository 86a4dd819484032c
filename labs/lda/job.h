/* The ranks of one run. Rank 0 alone touches files and the terminal, so it alone meets bad input.
 * While it does, the others wait here for its next message, which may tell them to stop: that is
 * why a failure prints once and leaves nobody waiting. */
#ifndef JOB_H
#define JOB_H

#include "lda.h"

#include <stdio.h>

extern struct job {
    MPI_Comm comm; /* the front end's own, so that a sampler's messages cannot mix with it */
    int rank, ranks;
} job;

void job_start(int *argc, char ***argv);
void job_finish(void);

/* From rank 0 to another rank, which learns the count. Receiving ends the process if rank 0 has
 * called lda_fail. */
void job_send(const int *values, int count, int rank);
int job_receive(int *values, int room);

/* Collective. Ends a stretch in which rank 0 worked alone and might have failed. */
void job_proceed(void);

/* Tells the user, on standard error, of something that does not stop the run. */
void job_warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Writes text from a user's file, with \xNN for each byte that a terminal should not be sent. */
void job_show(FILE *stream, const char *text);

/* Like asprintf. The caller frees the result. */
char *job_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

#endif
