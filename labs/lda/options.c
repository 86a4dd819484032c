#include "options.h"

#include "lda.h"
#include "planted.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char options_usage[] =
    "Trains an LDA topic model by collapsed Gibbs sampling, alone or under mpirun.\n"
    "\n"
    "  mpilab-lda                                    try it on a generated corpus\n"
    "  mpilab-lda -est -dfile FILE [-dir DIR]        train\n"
    "  mpilab-lda -estc -dir DIR -model NAME         train a saved model further\n"
    "  mpilab-lda -inf -dir DIR -model NAME -dfile FILE\n"
    "                                                find the topics of DIR/FILE\n"
    "\n"
    "  -ntopics K    topics (100)\n"
    "  -alpha A      document prior, for each topic (50/K)\n"
    "  -beta B       word prior (0.1)\n"
    "  -niters N     sweeps to run (2000; 20 under -inf)\n"
    "  -savestep S   save after every S sweeps (200)\n"
    "  -twords T     write each topic's T likeliest words to NAME.twords (none)\n"
    "  -seed N       chooses the random numbers (1)\n"
    "  -format F     gibbs, uci or text (told from the first lines)\n"
    "  -vocab FILE   the words of a UCI corpus (vocab.NAME.txt beside docword.NAME.txt)\n"
    "  -kernel NAME  avx512, avx2 or portable (the widest that runs)\n"
    "  -withrawdata  under -inf, the last token of each line is not a word\n";

static const struct option flags[] = {
    {"est", no_argument, NULL, 'e'},
    {"estc", no_argument, NULL, 'c'},
    {"inf", no_argument, NULL, 'i'},
    {"help", no_argument, NULL, 'h'},
    {"withrawdata", no_argument, NULL, 'r'},
    {"dfile", required_argument, NULL, 'f'},
    {"dir", required_argument, NULL, 'd'},
    {"model", required_argument, NULL, 'm'},
    {"ntopics", required_argument, NULL, 'k'},
    {"alpha", required_argument, NULL, 'a'},
    {"beta", required_argument, NULL, 'b'},
    {"niters", required_argument, NULL, 'n'},
    {"savestep", required_argument, NULL, 's'},
    {"twords", required_argument, NULL, 't'},
    {"seed", required_argument, NULL, 'S'},
    {"format", required_argument, NULL, 'F'},
    {"vocab", required_argument, NULL, 'V'},
    {"kernel", required_argument, NULL, 'K'},
    {0},
};

bool options_parse_prior(const char *text, double *prior)
{
    const double least = 1e-9, most = 1e6;
    char *end;
    *prior = strtod(text, &end);
    if (*prior >= 0 && *prior < least)
        *prior = least;
    return end != text && *end == '\0' && *prior <= most;
}

static double parse_prior(const char *name, const char *text)
{
    double prior;
    if (!options_parse_prior(text, &prior))
        lda_fail("-%s needs a number up to 1000000, not '%s'", name, text);
    return prior;
}

/* As in GibbsLDA++, 0 or less asks for the default. */
static long long parse_whole(const char *name, const char *text, long long most)
{
    char *end;
    errno = 0;
    const long long number = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || errno != 0 || number > most)
        lda_fail("-%s needs a whole number up to %lld, not '%s'", name, most, text);
    return number;
}

static int parse_count(const char *name, const char *text, int most)
{
    const long long count = parse_whole(name, text, most);
    return count > 0 ? (int)count : 0;
}

static enum format parse_format(const char *text)
{
    static const char *const names[] = {
        [FORMAT_GIBBS] = "gibbs", [FORMAT_UCI] = "uci", [FORMAT_TEXT] = "text"};
    for (enum format format = FORMAT_GIBBS; format <= FORMAT_TEXT; format++)
        if (strcmp(text, names[format]) == 0)
            return format;
    lda_fail("-format needs gibbs, uci or text, not '%s'", text);
}

static void set_value(struct options *options, const struct option *flag, const char *text)
{
    if (*text == '\0')
        lda_fail("-%s needs a value", flag->name);
    switch (flag->val) {
    // clang-format off
    case 'f': options->data_file = text; break;
    case 'd': options->directory = text; break;
    case 'm': options->model = text; break;
    case 'V': options->vocabulary_file = text; break;
    case 'K': options->kernel = text; break;
    case 'F': options->format = parse_format(text); break;
    case 'a': options->alpha = parse_prior(flag->name, text); break;
    case 'b': options->beta = parse_prior(flag->name, text); break;
    case 'k': options->topic_count = parse_count(flag->name, text, MOST_TOPICS); break;
    case 'n': options->sweeps = parse_count(flag->name, text, INT_MAX / 2); break;
    case 's': options->save_step = parse_count(flag->name, text, INT_MAX); break;
    case 't': options->top_words = parse_count(flag->name, text, INT_MAX); break;
    default: options->seed = parse_whole(flag->name, text, LLONG_MAX);
        // clang-format on
    }
}

static void fill_defaults(struct options *options)
{
    const bool generated = options->mode == MODE_ESTIMATE && !options->data_file;
    if (options->topic_count == 0)
        options->topic_count = generated ? PLANTED_TOPICS : 100;
    if (options->sweeps == 0)
        options->sweeps = options->mode == MODE_INFER ? 20 : generated ? 200 : 2000;
    if (options->save_step == 0)
        options->save_step = 200;
    if (options->alpha < 0)
        options->alpha = 50.0 / options->topic_count;
    if (options->beta < 0)
        options->beta = 0.1;
    if (!options->directory && options->mode != MODE_ESTIMATE)
        options->directory = ".";
    options->with_raw_data &= options->mode == MODE_INFER;
}

struct options options_parse(int argc, char **argv)
{
    struct options options = {.model = "model-final", .alpha = -1, .beta = -1, .seed = 1};
    bool has_mode = false;
    int code, index;
    while ((code = getopt_long_only(argc, argv, "+:", flags, &index)) != -1) {
        if (code == '?')
            lda_fail("unknown flag '%s': -help lists the flags", argv[optind - 1]);
        if (code == ':')
            lda_fail("%s needs a value", argv[optind - 1]);
        if (code == 'h')
            return (struct options){.mode = MODE_HELP};
        if (flags[index].has_arg) {
            set_value(&options, &flags[index], optarg);
        } else if (code == 'r') {
            options.with_raw_data = true;
        } else {
            options.mode = code == 'e' ? MODE_ESTIMATE : code == 'c' ? MODE_CONTINUE : MODE_INFER;
            has_mode = true;
        }
    }
    if (optind < argc)
        lda_fail("'%s' follows no flag: to train on a file, use -est -dfile FILE", argv[optind]);
    if (options.data_file && !has_mode)
        lda_fail("say what to do with %s: -est trains on it, -inf finds its topics",
                 options.data_file);
    if (options.mode == MODE_INFER && !options.data_file)
        lda_fail("-inf needs -dfile FILE, the new documents");
    fill_defaults(&options);
    return options;
}
