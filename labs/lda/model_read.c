#include "model.h"

#include "folder.h"
#include "job.h"
#include "lines.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct sizes {
    int documents, words, sweeps;
};

static struct lines *open_part(const char *directory, const char *name, const char *extension)
{
    char *path = job_format("%s/%s.%s", directory, name, extension);
    struct lines *lines = lines_open(path);
    free(path);
    return lines;
}

static double read_prior(const struct lines *lines, const char *key, const char *text)
{
    double prior;
    if (!options_parse_prior(text, &prior) || prior < 0)
        lines_fail(lines, "%s must be a number from 0 to 1000000, not '%.40s'", key, text);
    return prior;
}

static struct sizes read_others(struct lines *lines, struct lda_shard *shard)
{
    struct sizes sizes = {0};
    while (lines_next_filled(lines)) {
        char *value = lines_token(lines);
        const char *key = strsep(&value, "=");
        if (!value)
            lines_fail(lines, "expected KEY=VALUE, not '%.40s'", key);
        if (strcmp(key, "alpha") == 0)
            shard->alpha = read_prior(lines, key, value);
        else if (strcmp(key, "beta") == 0)
            shard->beta = read_prior(lines, key, value);
        else if (strcmp(key, "ntopics") == 0)
            shard->topic_count = lines_number(lines, value, key, 1, MOST_TOPICS);
        else if (strcmp(key, "ndocs") == 0)
            sizes.documents = lines_number(lines, value, key, 1, MOST_DOCUMENTS);
        else if (strcmp(key, "nwords") == 0)
            sizes.words = lines_number(lines, value, key, 1, MOST_WORDS);
        else if (strcmp(key, "liter") == 0)
            sizes.sweeps = lines_number(lines, value, key, 0, INT_MAX / 2);
    }
    if (shard->alpha == 0 || shard->beta == 0 || !shard->topic_count || !sizes.documents ||
        !sizes.words)
        lines_fail(lines, "the file must give alpha, beta, ntopics, ndocs and nwords");
    lines_close(lines);
    return sizes;
}

static void read_wordmap(struct lines *lines, struct vocabulary *vocabulary, int word_count)
{
    const int listed = lines_header(lines, "the number of words", 1, MOST_WORDS);
    if (listed != word_count)
        lines_fail(lines, "this lists %d words, but the model has %d: it is another corpus's",
                   listed, word_count);
    struct vocabulary in_file = {0};
    const char **by_id = lda_allocate(word_count, sizeof *by_id);
    for (int n = 0; n < word_count; n++) {
        if (!lines_next_filled(lines))
            lines_fail(lines, "the file ends after %d of its %d words", n, word_count);
        const char *word = lines_token(lines);
        const int id = lines_number(lines, lines_token(lines), "the word's id", 0, word_count - 1);
        lines_expect_end(lines);
        if (by_id[id] || vocabulary_add(&in_file, word) != n)
            lines_fail(lines, "'%.40s' or its id %d is listed twice", word, id);
        by_id[id] = in_file.words[n];
    }
    for (int id = 0; id < word_count; id++)
        vocabulary_add(vocabulary, by_id[id]);
    free(by_id);
    vocabulary_free(&in_file);
    lines_close(lines);
}

static void read_assignments(struct lines *lines, struct corpus *corpus, struct sizes sizes)
{
    while (corpus->document_count < sizes.documents) {
        if (!lines_next(lines))
            lines_fail(lines, "the file ends after %d of the model's %d documents",
                       corpus->document_count, sizes.documents);
        for (char *rest; (rest = lines_token(lines));) {
            const int word = lines_number(lines, strsep(&rest, ":"), "a word", 0, sizes.words - 1);
            const int topic =
                lines_number(lines, rest, "a word's topic", 0, corpus->shard.topic_count - 1);
            corpus_add_token(corpus, word, topic);
        }
        corpus_end_document(corpus);
    }
    if (lines_next_filled(lines))
        lines_fail(lines, "the model has only %d documents", sizes.documents);
    lines_close(lines);
}

int model_read(struct corpus *corpus, const char *directory, const char *name)
{
    struct folder folder = folder_open(directory);
    const struct sizes sizes = read_others(open_part(directory, name, "others"), &corpus->shard);
    read_wordmap(open_part(directory, "wordmap", "txt"), &corpus->vocabulary, sizes.words);
    read_assignments(open_part(directory, name, "tassign"), corpus, sizes);
    folder_close(&folder);
    return sizes.sweeps;
}
