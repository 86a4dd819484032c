/* What the user sees of a run. Plain lines only: under mpirun, rank 0 cannot tell a terminal from
 * a log file. Every function is collective. */
#ifndef PROGRESS_H
#define PROGRESS_H

#include "corpus.h"

enum {
    PROGRESS_REPORTS = 20
};

struct progress {
    const struct corpus *corpus;
    int sweeps, done;
    double fixed_likelihood; /* of the trained model alone, under -inf */
    double seconds;          /* spent on sweeps and on their likelihood */
    double shown_at;         /* seconds, when the last line was printed */
    int reports;
    double likelihoods[PROGRESS_REPORTS]; /* for each token */
};

struct progress progress_start(const struct corpus *corpus, int sweeps);

/* Counts a sweep that began at the given MPI_Wtime, and now and then prints a line. */
void progress_count_sweep(struct progress *progress, double began);

/* Prints the plot, the top words and the summary. */
void progress_finish(const struct progress *progress);

#endif
