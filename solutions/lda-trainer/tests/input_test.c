#include "command.h"

#include <criterion/criterion.h>
#include <unistd.h>
#include <zlib.h>

TestSuite(input, .init = command_set_up, .fini = command_tear_down, .timeout = 240);

static void write_gzip(const char *path, const char *text)
{
    gzFile file = gzopen(path, "wb");
    cr_assert(file && gzputs(file, text) > 0 && gzclose(file) == Z_OK);
}

static void expect_sea_corpus(const char *arguments)
{
    unlink("model-final.tassign");
    const struct outcome outcome = command_train(1, arguments);
    cr_expect_str_eq(file_read("model-final.tassign"), "0:0 0:0 1:0 \n\n2:0 \n");
    cr_expect_str_eq(file_read("wordmap.txt"), "3\nsea 0\nморе 1\n海 2\n");
    cr_expect(strstr(outcome.output, "sea море 海"));
    cr_expect_str_empty(outcome.errors);
}

Test(input, every_format_and_way_of_saving_gives_the_same_corpus)
{
    const char *const texts[] = {
        "3\nsea sea море\n\n海\n",
        "\xef\xbb\xbf"
        "3 \r\nsea\tsea  море\r\n\r\n海\r\n\r\n",
        "3\rsea sea море\r\r海\r",
        "sea sea море\n\n海",
        "3\n3\n3\n1 1 2\n1 2 1\n3 3 1\n",
        "\xef\xbb\xbf"
        "3\r\n3\r\n3\r\n1 1 2\r\n1 2 1\r\n3 3 1",
    };
    file_write("vocab.c.txt", "sea\r\nморе\r\n海\r\n");
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        file_write("docword.c.txt", texts[i]);
        expect_sea_corpus("-est -ntopics 1 -niters 1 -dfile docword.c.txt");
    }
    write_gzip("docword.c.txt.gz", texts[4]);
    expect_sea_corpus("-est -ntopics 1 -niters 1 -dfile docword.c.txt.gz");
}

Test(input, a_line_of_megabytes_is_one_document)
{
    g_autoptr(GString) text = g_string_new("2\n");
    for (int i = 0; i < 300000; i++)
        g_string_append_printf(text, "word%d ", i % 7);
    file_write("c", g_string_append(text, "\nend\n")->str);
    const struct outcome outcome = command_train(2, "-est -dfile c -ntopics 2 -niters 1");
    cr_expect(strstr(outcome.output, "2 documents, 8 words, 300001 tokens"), "%s", outcome.output);
}

Test(input, words_cannot_control_the_terminal)
{
    file_write("c", "\x1b[2Jx caf\xe9\n");
    const struct outcome outcome = command_train(1, "-est -dfile c -ntopics 1 -niters 1");
    cr_expect(strstr(outcome.output, "\\x1b[2Jx caf\\xe9"), "%s", outcome.output);
    cr_expect(strstr(outcome.errors, "c:1: the text is not UTF-8"));
    cr_expect_str_eq(file_read("wordmap.txt"), "2\n\x1b[2Jx 0\ncaf\xe9 1\n");
}

Test(input, lines_past_the_promised_number_are_not_dropped_silently)
{
    file_write("c", "1\na b\nc d\n");
    cr_expect(strstr(command_train(1, "-est -dfile c -niters 1").errors, "are left out"));
    cr_expect(strstr(command_train(1, "-est -dfile c -niters 1 -format text").output, "3 docum"));
}

Test(input, a_uci_vocabulary_may_be_too_long_but_not_too_short)
{
    file_write("c", "1\n2\n1\n1 2 3\n");
    file_write("long", "new york\nsea\nstray");
    file_write("short", "sea\n");
    cr_expect(strstr(command_train(1, "-est -dfile c -niters 1 -vocab long").errors, "left out"));
    cr_expect_str_eq(file_read("wordmap.txt"), "2\nnew_york 0\nsea 1\n");
    cr_expect(strstr(command_run("bin/mpilab-lda", 1, "-est -dfile c -vocab short", NULL).errors,
                     "short:1: the file ends after 1 words, but the corpus has 2"));
}

static void expect_refusal(int ranks, const char *arguments, const char *cause)
{
    const struct outcome outcome = command_run("bin/mpilab-lda", ranks, arguments, NULL);
    const char *found = strstr(outcome.errors, cause);
    cr_expect(outcome.status == 1 && found && !strstr(found + 1, cause), "%s: wanted '%s' once: %s",
              arguments, cause, outcome.errors);
    cr_expect_not(g_file_test("wordmap.txt", G_FILE_TEST_EXISTS));
}

Test(input, a_wrong_file_gets_its_line_and_the_cause)
{
    const char *const cases[][2] = {
        {"", "c:1: the file has no words"},
        {"3\na b\nc\n", "c:3: the file ends after 2 documents, but its first line promises 3"},
        {"99999999999\na\n", "c:1: the number of documents must be a whole number from 1 to"},
        {"\xff\xfe", "c:1: the file is in UTF-16"},
        {"2\n2\n2\n1 1 1\n1 3 1\n", "c:5: the word must be a whole number from 1 to 2, not '3'"},
        {"2\n2\n2\n1 1\n", "c:4: the count is missing"},
        {"2\n2\n2\n2 1 1\n1 1 1\n", "c:5: document 1 follows document 2"},
        {"2\n2\n2\n1 1 1\n", "c:4: the file ends after 1 triples, but promises 2"},
        {"2\n2\n1\n1 1 1\n2 1 1\n", "c:5: the file promises only 1 triples"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        file_write("c", cases[i][0]);
        expect_refusal(1, "-est -dfile c", cases[i][1]);
    }
    cr_assert(g_file_set_contents("c", "a\nb\0c\n", 6, NULL));
    expect_refusal(1, "-est -dfile c", "c:2: found a NUL byte");
    write_gzip("c", "one two three four five six\n");
    cr_assert_eq(truncate("c", 25), 0);
    expect_refusal(1, "-est -dfile c", "cut short");
}

Test(input, a_wrong_command_line_is_explained)
{
    const char *const cases[][2] = {
        {"-est -dfile", "-dfile needs a value"},
        {"-est -topics 5", "unknown flag '-topics'"},
        {"-niters many", "-niters needs a whole number"},
        {"-alpha nan", "-alpha needs a number"},
        {"-ntopics 100001", "up to 100000"},
        {"-inf", "-inf needs -dfile"},
        {"-dfile c", "-est trains on it"},
        {"-est -dfile absent", "cannot open absent: No such file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_refusal(1, cases[i][0], cases[i][1]);
}

Test(input, many_ranks_fail_once_and_together)
{
    g_autoptr(GString) text = g_string_new("99999\n");
    for (int i = 0; i < 20000; i++) /* enough that the ranks have been sent some */
        g_string_append(text, "a b c\n");
    file_write("c", text->str);
    expect_refusal(3, "-est -dfile c", "c:20001: the file ends after 20000 documents");
    expect_refusal(3, "-bogus", "unknown flag");
    expect_refusal(3, "-kernel mmx", "-kernel mmx cannot run here");
    expect_refusal(3, "-dir c/below", "cannot make the folder c/below");
}
