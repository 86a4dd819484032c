#include "command.h"

#include <criterion/criterion.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>

TestSuite(model, .init = command_set_up, .fini = command_tear_down, .timeout = 240);

static const char fruit[] = "3\npear apple pear\nfig apple\nkiwi fig Pear\n";

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

Test(model, files_are_those_of_gibbslda_and_go_beside_the_corpus)
{
    mkdir("data", 0777);
    file_write("data/c", fruit);
    command_train(1, "-est -dfile data/c -ntopics 1 -niters 4 -savestep 3 -twords 2");
    cr_expect_str_eq(file_read("data/wordmap.txt"), "5\nPear 4\napple 1\nfig 2\nkiwi 3\npear 0\n");
    cr_expect_str_eq(file_read("data/model-final.tassign"),
                     "0:0 1:0 0:0 \n2:0 1:0 \n3:0 2:0 4:0 \n");
    cr_expect_str_eq(file_read("data/model-final.phi"),
                     "0.247059 0.247059 0.247059 0.129412 0.129412 \n");
    cr_expect_str_eq(file_read("data/model-final.others"),
                     "alpha=50.000000\nbeta=0.100000\nntopics=1\nndocs=3\nnwords=5\nliter=4\n");
    cr_expect_str_eq(file_read("data/model-final.twords"),
                     "Topic 0th:\n\tpear   0.247059\n\tapple   0.247059\n");
    cr_expect(g_str_has_suffix(file_read("data/model-00003.others"), "liter=3\n"));
}

/* Five ranks for three documents, so two ranks have none. */
Test(model, theta_phi_and_likelihood_follow_from_the_assignments)
{
    file_write("c", fruit);
    const struct outcome outcome =
        command_train(5, "-est -dfile c -ntopics 2 -alpha 0.5 -beta 0.25 -niters 3");
    g_autoptr(GString) theta = g_string_new("");
    g_autoptr(GString) phi = g_string_new("");
    int of_word[2][5] = {0}, totals[2] = {0};
    double likelihood = 0;
    for (char *next = (char *)file_read("model-final.tassign"); *next; next++) {
        int counts[2] = {0}, length = 0;
        for (; *next != '\n'; next++) {
            const long word = strtol(next, &next, 10), k = strtol(next + 1, &next, 10);
            likelihood += log((counts[k]++ + 0.5) / (length++ + 1.0) * (of_word[k][word]++ + 0.25) /
                              (totals[k]++ + 1.25));
        }
        g_string_append_printf(theta, "%f %f \n", (counts[0] + 0.5) / (length + 1),
                               (counts[1] + 0.5) / (length + 1));
    }
    for (int k = 0; k < 2; k++)
        for (int word = 0; word < 5; word++)
            g_string_append_printf(phi, "%f %s", (of_word[k][word] + 0.25) / (totals[k] + 1.25),
                                   word == 4 ? "\n" : "");
    cr_expect_str_eq(file_read("model-final.theta"), theta->str);
    cr_expect_str_eq(file_read("model-final.phi"), phi->str);
    cr_expect_float_eq(command_likelihood(outcome), likelihood / 8, 1e-4);
}

Test(model, resuming_keeps_the_priors_and_the_old_model_but_no_stale_top_words)
{
    file_write("c", fruit);
    command_train(1, "-est -dfile c -dir a/b -ntopics 3 -beta 0.0000001 -niters 4 -twords 2");
    const char *old = file_read("a/b/model-final.tassign");
    command_train(2, "-estc -dir a/b -model model-final -niters 3 -savestep 5 -ntopics 9");
    cr_expect_str_eq(
        file_read("a/b/model-final.others"),
        "alpha=16.666666666666668\nbeta=1e-07\nntopics=3\nndocs=3\nnwords=5\nliter=7\n");
    cr_expect(exists("a/b/model-00005.phi") && !exists("a/b/model-final.twords"));
    cr_expect_str_eq(file_read("a/b/model-final-1.tassign"), old);
    cr_expect(exists("a/b/model-final-1.twords"));
}

/* Topic 0 is all sea and topic 1 all oven and bread. */
static void write_model(void)
{
    file_write("m.others", "alpha=1\nbeta=0.000001\nntopics=2\nndocs=2\nnwords=3\nliter=9\nx=y\n");
    file_write("wordmap.txt", "3\nbread 2\noven 1\nsea 0\n");
    file_write("m.tassign", "0:0 0:0 0:0 \n1:1 1:1 2:1 \n");
}

Test(model, inference_holds_the_trained_topics_and_drops_unknown_words)
{
    write_model();
    file_write("new", "3\nbread kiwi sea oven\nkiwi oven\nsea sea oven\n");
    for (int ranks = 1; ranks <= 2; ranks++) {
        const struct outcome outcome =
            command_train(ranks, "-inf -dir . -model m -dfile new -withrawdata -twords 1");
        cr_expect(strstr(outcome.errors, "left out 2 of 6 tokens"), "%s", outcome.errors);
        cr_expect_str_eq(file_read("new.tassign"), "2:1 0:0 \n\n0:0 0:0 \n");
        cr_expect_str_eq(file_read("new.theta"),
                         "0.500000 0.500000 \n0.500000 0.500000 \n0.750000 0.250000 \n");
        cr_expect_str_eq(file_read("new.phi"), "0.000000 1.000000 \n0.500000 0.000000 \n");
        cr_expect(g_str_has_suffix(file_read("new.others"), "ndocs=3\nnwords=2\nliter=20\n"));
        cr_expect_str_eq(file_read("new.twords"),
                         "Topic 0th:\n\tsea   1.000000\nTopic 1th:\n\tbread   0.500000\n");
    }
}

Test(model, a_damaged_model_is_refused_with_its_line)
{
    const char *const cases[][3] = {
        {"m.tassign", "0:0 \n1:2 \n",
         "m.tassign:2: a word's topic must be a whole number from 0 to 1"},
        {"m.tassign", "0:0 \n3:1 \n", "m.tassign:2: a word must be a whole number from 0 to 2"},
        {"m.tassign", "0:0 \n", "ends after 1 of the model's 2 documents"},
        {"m.others", "alpha=1\n", "must give alpha, beta"},
        {"wordmap.txt", "2\na 0\nb 1\n", "wordmap.txt:1: this lists 2 words, but the model has 3"},
        {"wordmap.txt", "3\na 0\nb 1\nc 1\n", "wordmap.txt:4: 'c' or its id 1 is listed twice"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_model();
        file_write(cases[i][0], cases[i][1]);
        const struct outcome outcome = command_run("bin/mpilab-lda", 1, "-estc -model m", NULL);
        cr_expect(outcome.status == 1 && strstr(outcome.errors, cases[i][2]), "%s", outcome.errors);
    }
}

/* The kernel then kills the program part of the way through .phi, every time. */
static void limit_files(G_GNUC_UNUSED void *unused)
{
    // Open MPI 5's own shared files would pass the limit as it starts.
    setenv("PMIX_MCA_gds", "hash", 1);
    setenv("OMPI_MCA_btl", "self", 1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){5000000, 5000000});
}

static void fill_disk(void *unused)
{
    limit_files(unused);
    signal(SIGXFSZ, SIG_IGN);
}

Test(model, a_kill_or_a_full_disk_during_a_save_leaves_the_previous_model_whole)
{
    file_write("c", fruit);
    command_train(1, "-est -dfile c -niters 1");
    const char *const files[] = {"wordmap.txt", "model-final.tassign", "model-final.theta",
                                 "model-final.phi", "model-final.others"};
    const char *before[G_N_ELEMENTS(files)];
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        before[i] = file_read(files[i]);

    const char *larger = "-dir . -ntopics 200 -niters 1";
    const struct outcome full = command_run("bin/mpilab-lda", 1, larger, fill_disk);
    cr_expect(full.status == 1 && strstr(full.errors, "cannot write the model"), "%s", full.errors);
    cr_expect_not(exists(".mpilab-lda-saving"));
    cr_expect_eq(command_run("bin/mpilab-lda", 1, larger, limit_files).status, 128 + SIGXFSZ);
    cr_expect(exists(".mpilab-lda-saving/model-final.phi"));
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        cr_expect_str_eq(file_read(files[i]), before[i]);
    command_train(1, "-estc -niters 1");
    cr_expect_not(exists(".mpilab-lda-saving"));
}

Test(model, a_save_killed_after_its_commit_is_finished_by_the_next_run)
{
    write_model();
    mkdir(".mpilab-lda-saved", 0777);
    cr_assert_eq(rename("m.tassign", ".mpilab-lda-saved/m.tassign"), 0);
    file_write("m.tassign", "the old one");
    command_train(1, "-estc -model m -niters 1");
    cr_expect_str_eq(file_read("m.tassign"), "0:0 0:0 0:0 \n1:1 1:1 2:1 \n");
    cr_expect_not(exists(".mpilab-lda-saved"));
}
