#include "input.h"

#include "job.h"
#include "lines.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct reader {
    struct corpus *corpus;
    const struct options *options;
    const char *path;
    struct lines *lines;
    uint64_t random;
    long long unknown_tokens;
};

static int identify(struct reader *reader, const char *word)
{
    struct vocabulary *vocabulary = &reader->corpus->vocabulary;
    return reader->options->mode == MODE_INFER ? vocabulary_find(vocabulary, word)
                                               : vocabulary_add(vocabulary, word);
}

static void add_tokens(struct reader *reader, int word, int count)
{
    if (word == NO_WORD)
        reader->unknown_tokens += count;
    for (int i = 0; word != NO_WORD && i < count; i++)
        corpus_add_token(reader->corpus, word,
                         lda_random_bits(&reader->random) % reader->corpus->shard.topic_count);
}

/* Reads up to `most` lines as documents. */
static void read_documents(struct reader *reader, int most)
{
    while (reader->corpus->document_count < most && lines_next(reader->lines)) {
        for (const char *word; (word = lines_token(reader->lines));)
            if (!reader->options->with_raw_data || lines_has_token(reader->lines))
                add_tokens(reader, identify(reader, word), 1);
        corpus_end_document(reader->corpus);
    }
}

static void read_gibbs(struct reader *reader)
{
    const int promised = lines_header(reader->lines, "the number of documents", 1, MOST_DOCUMENTS);
    read_documents(reader, promised);
    if (reader->corpus->document_count < promised)
        lines_fail(reader->lines,
                   "the file ends after %d documents, but its first line promises %d "
                   "(if that line is a document, add -format text)",
                   reader->corpus->document_count, promised);
    if (lines_next_filled(reader->lines))
        job_warn("%s: the first line promises %d documents, so the lines after those are left out",
                 reader->path, promised);
}

/* vocab.NAME.txt, gzipped or not, beside docword.NAME.txt; NULL if there is none. */
static char *find_uci_vocabulary(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (strncmp(name, "docword", strlen("docword")) != 0)
        return NULL;
    const char *rest = name + strlen("docword"), *extension = strrchr(rest, '.');
    const int length = extension && strcmp(extension, ".gz") == 0 ? extension - rest : INT_MAX;
    for (int zipped = 0; zipped <= 1; zipped++) {
        char *guess = job_format("%.*svocab%.*s%s", (int)(name - path), path, length, rest,
                                 zipped ? ".gz" : "");
        if (access(guess, F_OK) == 0)
            return guess;
        free(guess);
    }
    return NULL;
}

/* A line of several tokens becomes one word, as the model files have no room for a space. */
static char *read_uci_word(struct lines *lines)
{
    if (!lines_has_token(lines))
        lines_fail(lines, "the word is missing");
    char *word = job_format("%s", lines_token(lines));
    while (lines_has_token(lines)) {
        char *longer = job_format("%s_%s", word, lines_token(lines));
        free(word);
        word = longer;
    }
    return word;
}

static void read_uci_vocabulary(struct reader *reader, const char *path, int *ids, int count)
{
    struct lines *lines = lines_open(path);
    for (int n = 0; n < count; n++) {
        if (!lines_next(lines))
            lines_fail(lines, "the file ends after %d words, but the corpus has %d", n, count);
        char *word = read_uci_word(lines);
        ids[n] = identify(reader, word);
        if (reader->options->mode != MODE_INFER && ids[n] != n)
            lines_fail(lines, "'%.40s' is already on line %d", word, ids[n] + 1);
        free(word);
    }
    if (lines_next_filled(lines))
        job_warn("%s: the corpus has only %d words, so later lines are left out", path, count);
    lines_close(lines);
}

/* The vocabulary's id for each of the file's words. */
static int *identify_uci_words(struct reader *reader, int count)
{
    int *ids = lda_allocate(count, sizeof *ids);
    char *found = find_uci_vocabulary(reader->path);
    const char *path = reader->options->vocabulary_file ? reader->options->vocabulary_file : found;
    if (path) {
        read_uci_vocabulary(reader, path, ids, count);
    } else {
        job_warn("%s: words are known only by number: give their file with -vocab", reader->path);
        for (int n = 0; n < count; n++) {
            char word[16];
            snprintf(word, sizeof word, "%d", n + 1);
            ids[n] = identify(reader, word);
        }
    }
    free(found);
    return ids;
}

static void read_uci(struct reader *reader)
{
    struct corpus *corpus = reader->corpus;
    struct lines *lines = reader->lines;
    const int documents = lines_header(lines, "the number of documents", 1, MOST_DOCUMENTS);
    const int words = lines_header(lines, "the number of words", 1, MOST_WORDS);
    const int triples = lines_header(lines, "the number of triples", 0, MOST_TOKENS);
    int *ids = identify_uci_words(reader, words);
    for (int n = 0; n < triples; n++) {
        if (!lines_next_filled(lines))
            lines_fail(lines, "the file ends after %d triples, but promises %d", n, triples);
        const int document = lines_number(lines, lines_token(lines), "the document", 1, documents);
        const int word = lines_number(lines, lines_token(lines), "the word", 1, words);
        const int count = lines_number(lines, lines_token(lines), "the count", 0,
                                       MOST_TOKENS - corpus->fixed_tokens - corpus->token_count);
        lines_expect_end(lines);
        if (document <= corpus->document_count)
            lines_fail(lines, "document %d follows document %d: sort the triples by document",
                       document, corpus->document_count + 1);
        while (corpus->document_count + 1 < document)
            corpus_end_document(corpus);
        add_tokens(reader, ids[word - 1], count);
    }
    if (lines_next_filled(lines))
        lines_fail(lines, "the file promises only %d triples", triples);
    while (corpus->document_count < documents)
        corpus_end_document(corpus);
    free(ids);
}

/* Moves past a line if it is `count` whole numbers. */
static bool skip_numbers(const char **text, int count)
{
    const char *next = *text + strspn(*text, " \t\r\n");
    for (int i = 0; i < count; i++) {
        const size_t digits = strspn(next, "0123456789");
        if (digits == 0)
            return false;
        next += digits;
        next += strspn(next, " \t");
    }
    *text = next;
    return *next == '\r' || *next == '\n' || *next == '\0';
}

static enum format detect_format(const char *text)
{
    if (!skip_numbers(&text, 1))
        return FORMAT_TEXT;
    for (int line = 2; line <= 3; line++)
        if (!skip_numbers(&text, 1))
            return FORMAT_GIBBS;
    /* A damaged first triple is still UCI, or the rest would be misread without a word. */
    return skip_numbers(&text, 1) ? FORMAT_GIBBS : FORMAT_UCI;
}

void input_read(struct corpus *corpus, const char *path, const struct options *options)
{
    struct reader reader = {corpus, options, path, lines_open(path), options->seed, 0};
    const enum format format = options->format != FORMAT_DETECT
                                   ? options->format
                                   : detect_format(lines_peek(reader.lines));
    if (format == FORMAT_GIBBS)
        read_gibbs(&reader);
    else if (format == FORMAT_UCI)
        read_uci(&reader);
    else
        read_documents(&reader, INT_MAX);
    if (corpus->token_count + reader.unknown_tokens == 0)
        lines_fail(reader.lines, "the file has no words");
    if (reader.unknown_tokens > 0)
        job_warn("%s: left out %lld of %lld tokens, whose words the model does not know", path,
                 reader.unknown_tokens, reader.unknown_tokens + corpus->token_count);
    lines_close(reader.lines);
}
