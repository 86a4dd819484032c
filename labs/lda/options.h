/* The command line: that of GibbsLDA++, and a few more flags. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum mode {
    MODE_ESTIMATE,
    MODE_CONTINUE,
    MODE_INFER,
    MODE_HELP,
};

enum format {
    FORMAT_DETECT,
    FORMAT_GIBBS,
    FORMAT_UCI,
    FORMAT_TEXT,
};

enum {
    MOST_TOPICS = 100000
};

/* Strings point into argv. Defaults are filled in, except for the strings that say NULL. */
struct options {
    enum mode mode;
    enum format format;
    const char *data_file;       /* NULL: generate a corpus */
    const char *vocabulary_file; /* NULL: look beside the data file */
    const char *directory;       /* NULL under -est: that of the data file */
    const char *model;
    const char *kernel; /* NULL: the sampler chooses */
    double alpha, beta;
    int topic_count, sweeps, save_step, top_words;
    uint64_t seed;
    bool with_raw_data;
};

extern const char options_usage[];

/* Every rank calls this. It fails the job on a bad command line. */
struct options options_parse(int argc, char **argv);

/* Reads a value of alpha or beta. False if it is no number, or is too large. A prior of 0 would
 * leave some tokens with no possible topic, so it is raised to a tiny one. */
bool options_parse_prior(const char *text, double *prior);

#endif
