#include "model.h"

#include "folder.h"
#include "job.h"
#include "topics.h"

#include <stdlib.h>
#include <string.h>

enum part {
    TASSIGN,
    THETA,
    PHI,
    OTHERS,
    TWORDS,
    PART_COUNT
};

static const char *const extensions[PART_COUNT] = {"tassign", "theta", "phi", "others", "twords"};

struct writer {
    struct corpus *corpus;
    const struct options *options;
    FILE *files[PART_COUNT];
    int *topic_counts; /* of one document */
    /* The words that .phi covers: all, or under -inf those of the new documents, as first met. */
    int *columns, column_count;
    bool *has_column;
};

/* A line of (count + prior) / denominator. Most counts are 0, so that text is made once. */
static void write_shares(FILE *file, const int *counts, const int *columns, int column_count,
                         double prior, double denominator)
{
    char zero[32];
    snprintf(zero, sizeof zero, "%f ", prior / denominator);
    for (int i = 0; i < column_count; i++) {
        const int count = counts[columns ? columns[i] : i];
        if (count == 0)
            fputs_unlocked(zero, file);
        else
            fprintf(file, "%f ", (count + prior) / denominator);
    }
    fputc('\n', file);
}

static void add_column(struct writer *writer, int word)
{
    if (!writer->has_column[word])
        writer->columns[writer->column_count++] = word;
    writer->has_column[word] = true;
}

static void write_document(const struct ints *tokens, void *context)
{
    struct writer *writer = context;
    const struct lda_shard *shard = &writer->corpus->shard;
    memset(writer->topic_counts, 0, shard->topic_count * sizeof(int));
    int length = 0;
    for (size_t i = 0; i < tokens->count; i += 2, length++) {
        const int word = tokens->values[i], topic = tokens->values[i + 1];
        fprintf(writer->files[TASSIGN], "%d:%d ", word, topic);
        writer->topic_counts[topic]++;
        add_column(writer, word);
    }
    fputc('\n', writer->files[TASSIGN]);
    write_shares(writer->files[THETA], writer->topic_counts, NULL, shard->topic_count, shard->alpha,
                 length + shard->topic_count * shard->alpha);
}

static void write_top_words(const struct writer *writer, int topic, const int *counts,
                            double denominator)
{
    const int asked = writer->options->top_words;
    const int wanted = asked < writer->column_count ? asked : writer->column_count;
    struct word_count *top = lda_allocate(wanted, sizeof *top);
    const int count = topics_rank_words(counts, writer->columns, writer->column_count, top, wanted);
    fprintf(writer->files[TWORDS], "Topic %dth:\n", topic);
    for (int i = 0; i < count; i++)
        fprintf(writer->files[TWORDS], "\t%s   %f\n", writer->corpus->vocabulary.words[top[i].word],
                (top[i].count + writer->corpus->shard.beta) / denominator);
    free(top);
}

/* Collective. A topic at a time, so that rank 0 never holds the whole word-topic table. */
static void write_topics(const struct writer *writer, const struct topics *topics)
{
    const struct lda_shard *shard = topics->shard;
    int *counts = lda_allocate(shard->word_count, sizeof *counts);
    for (int topic = 0; topic < shard->topic_count; topic++) {
        const double denominator =
            topics_count_words(topics, topic, counts) + shard->word_count * shard->beta;
        if (job.rank != 0)
            continue;
        write_shares(writer->files[PHI], counts, writer->columns, writer->column_count, shard->beta,
                     denominator);
        if (writer->options->top_words > 0)
            write_top_words(writer, topic, counts, denominator);
    }
    free(counts);
}

/* Six decimals, as GibbsLDA++ has, unless a resumed run would then get another value. */
static void write_prior(FILE *file, const char *key, double prior)
{
    char text[40];
    snprintf(text, sizeof text, "%f", prior);
    for (int digits = 15; strtod(text, NULL) != prior; digits++)
        snprintf(text, sizeof text, "%.*g", digits, prior);
    fprintf(file, "%s=%s\n", key, text);
}

static void write_others(const struct writer *writer, int sweeps)
{
    const struct corpus *corpus = writer->corpus;
    FILE *file = writer->files[OTHERS];
    write_prior(file, "alpha", corpus->shard.alpha);
    write_prior(file, "beta", corpus->shard.beta);
    fprintf(file, "ntopics=%d\nndocs=%d\nnwords=%d\nliter=%d\n", corpus->shard.topic_count,
            corpus->document_count, writer->column_count, sweeps);
}

static int by_bytes(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void write_wordmap(struct folder *folder, const struct vocabulary *vocabulary)
{
    char **sorted = lda_allocate(vocabulary->count, sizeof *sorted);
    memcpy(sorted, vocabulary->words, vocabulary->count * sizeof *sorted);
    qsort(sorted, vocabulary->count, sizeof *sorted, by_bytes);
    FILE *file = folder_create(folder, "wordmap", "txt");
    fprintf(file, "%d\n", vocabulary->count);
    for (int i = 0; i < vocabulary->count; i++)
        fprintf(file, "%s %d\n", sorted[i], vocabulary_find(vocabulary, sorted[i]));
    folder_finish_file(folder, file);
    free(sorted);
}

static void keep_old_model(struct folder *folder, const char *name)
{
    char *spare = NULL;
    for (int n = 1; !spare || folder_has(folder, spare, extensions[TASSIGN]); n++) {
        free(spare);
        spare = job_format("%s-%d", name, n);
    }
    for (enum part part = 0; part < PART_COUNT; part++)
        if (folder_has(folder, name, extensions[part]))
            folder_copy(folder, name, spare, extensions[part]);
    printf("Keeping the earlier %s as %s\n", name, spare);
    free(spare);
}

static void open_files(struct writer *writer, struct folder *folder, const char *name)
{
    const struct corpus *corpus = writer->corpus;
    const enum mode mode = writer->options->mode;
    folder_begin(folder);
    if (mode == MODE_ESTIMATE)
        write_wordmap(folder, &corpus->vocabulary);
    if (mode == MODE_CONTINUE && folder_has(folder, name, extensions[TASSIGN]))
        keep_old_model(folder, name);
    for (enum part part = 0; part < PART_COUNT; part++)
        writer->files[part] = folder_create(folder, name, extensions[part]);

    writer->topic_counts = lda_allocate(corpus->shard.topic_count, sizeof(int));
    writer->columns = lda_allocate(corpus->shard.word_count, sizeof(int));
    writer->has_column = lda_allocate(corpus->shard.word_count, sizeof(bool));
    for (int word = 0; mode != MODE_INFER && word < corpus->shard.word_count; word++)
        add_column(writer, word);
}

void model_write(struct corpus *corpus, const struct options *options, const char *directory,
                 const char *name, int sweeps)
{
    struct topics topics = topics_sort(&corpus->shard, corpus->shard.document_count);
    struct writer writer = {.corpus = corpus, .options = options};
    struct folder folder;
    const bool writing = job.rank == 0;
    if (writing) {
        folder = folder_open(directory);
        open_files(&writer, &folder, name);
    }
    job_proceed();
    corpus_collect(corpus, write_document, &writer);
    write_topics(&writer, &topics);
    if (writing) {
        write_others(&writer, sweeps);
        for (enum part part = 0; part < PART_COUNT; part++)
            folder_finish_file(&folder, writer.files[part]);
        folder_commit(&folder);
        folder_close(&folder);
    }
    job_proceed();
    free(writer.topic_counts);
    free(writer.columns);
    free(writer.has_column);
    topics_free(&topics);
}
