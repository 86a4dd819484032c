/* The front end: load a corpus, have the sampler sweep it, and save the model. */
#include "folder.h"
#include "input.h"
#include "job.h"
#include "model.h"
#include "planted.h"
#include "progress.h"

#include <stdlib.h>
#include <string.h>

struct run {
    struct options options;
    struct corpus corpus;
    int earlier_sweeps;
    char *data_path;  /* NULL without a data file */
    char *directory;  /* for output; NULL when nothing is to be saved */
    char *final_name; /* of the last model saved */
};

static void choose_paths(struct run *run)
{
    const struct options *options = &run->options;
    const char *file = options->mode == MODE_CONTINUE ? NULL : options->data_file;
    const bool inferring = options->mode == MODE_INFER;
    const char *name = "model-final";
    if (file) {
        run->data_path = inferring && file[0] != '/' ? job_format("%s/%s", options->directory, file)
                                                     : job_format("%s", file);
        const char *slash = strrchr(run->data_path, '/');
        if (inferring && slash)
            name = slash + 1;
        if (inferring || !options->directory) {
            const int length = slash > run->data_path ? (int)(slash - run->data_path) : 1;
            run->directory = job_format("%.*s", length, slash ? run->data_path : ".");
        }
    }
    if (!run->directory && options->directory)
        run->directory = job_format("%s", options->directory);
    run->final_name = job_format("%s", name);
}

/* On rank 0. */
static void read_corpus(struct run *run)
{
    const struct options *options = &run->options;
    struct corpus *corpus = &run->corpus;
    if (options->mode == MODE_ESTIMATE) {
        corpus->shard.topic_count = options->topic_count;
        corpus->shard.alpha = options->alpha;
        corpus->shard.beta = options->beta;
    } else {
        run->earlier_sweeps = model_read(corpus, options->directory, options->model);
    }
    if (options->mode == MODE_INFER) {
        corpus_fix_documents(corpus);
        run->earlier_sweeps = 0;
    }
    if (run->data_path) {
        input_read(corpus, run->data_path, options);
    } else if (options->mode == MODE_ESTIMATE) {
        printf("No -dfile, so this is a generated corpus with %d planted topics. Try -help.\n",
               PLANTED_TOPICS);
        planted_generate(corpus, options->seed);
    }
    if (run->directory)
        folder_prepare(run->directory); /* better to fail now than after hours of sampling */
}

static void load(struct run *run)
{
    corpus_init(&run->corpus);
    if (job.rank == 0)
        read_corpus(run);
    corpus_distribute(&run->corpus);
    MPI_Bcast(&run->earlier_sweeps, 1, MPI_INT, 0, job.comm);

    /* Each rank, and each resumption, gets a stream of its own. */
    uint64_t seed = ~run->options.seed;
    seed = lda_random_bits(&seed) + ((uint64_t)run->earlier_sweeps << 32) + job.rank;
    run->corpus.shard.seed = lda_random_bits(&seed);
    run->corpus.shard.kernel = run->options.kernel;
}

static void save(struct run *run, const char *name, int sweeps)
{
    model_write(&run->corpus, &run->options, run->directory, name, sweeps);
    if (job.rank == 0) {
        char *message = job_format("Saved %s/%s.*", run->directory, name);
        job_show(stdout, message);
        putchar('\n');
        free(message);
    }
}

static void train(struct run *run)
{
    const struct options *options = &run->options;
    const int last = run->earlier_sweeps + options->sweeps;
    struct lda_sampler *sampler = lda_sampler_create(&run->corpus.shard);
    struct progress progress = progress_start(&run->corpus, options->sweeps);
    for (int sweep = run->earlier_sweeps + 1; sweep <= last; sweep++) {
        const double began = MPI_Wtime();
        lda_sampler_sweep(sampler);
        progress_count_sweep(&progress, began);
        if (run->directory && options->mode != MODE_INFER && sweep % options->save_step == 0) {
            char *name = job_format("model-%05d", sweep);
            save(run, name, sweep);
            free(name);
        }
    }
    lda_sampler_destroy(sampler);
    if (run->directory)
        save(run, run->final_name, last);
    progress_finish(&progress);
}

int main(int argc, char **argv)
{
    job_start(&argc, &argv);
    struct run run = {.options = options_parse(argc, argv)};
    if (run.options.mode != MODE_HELP) {
        choose_paths(&run);
        load(&run);
        train(&run);
        corpus_free(&run.corpus);
        free(run.data_path);
        free(run.directory);
        free(run.final_name);
    } else if (job.rank == 0) {
        fputs(options_usage, stdout);
    }
    job_finish();
    return EXIT_SUCCESS;
}
