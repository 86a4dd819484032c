#include "command.h"

#include <criterion/criterion.h>
#include <math.h>

TestSuite(training, .init = command_set_up, .fini = command_tear_down, .timeout = 240);

Test(training, without_arguments_finds_the_planted_topics_and_writes_nothing)
{
    const char *output = command_train(1, "").output;
    const char *const planted[] = {"sea ship",      "bread oven",  "star orbit", "rank message",
                                   "song piano",    "tree leaf",   "goal team",  "court judge",
                                   "train station", "doctor nurse"};
    for (size_t i = 0; i < G_N_ELEMENTS(planted); i++)
        cr_expect(strstr(output, planted[i]), "no '%s' in %s", planted[i], output);
    cr_expect(strstr(output, "200 [####################]") && strstr(output, "*  *  *"));
    cr_expect_not(g_file_test("wordmap.txt", G_FILE_TEST_EXISTS));
}

Test(training, reaches_the_plain_samplers_likelihood_on_any_rank_count)
{
    const char *arguments = "-ntopics 16 -niters 100";
    const double plain = command_likelihood(command_run("tests/lda-plain", 1, arguments, NULL));
    for (int ranks = 1; ranks <= 8; ranks *= 2) {
        const double tuned = command_likelihood(command_train(ranks, arguments));
        cr_expect_lt(fabs(tuned - plain), 0.04, "%d ranks: %f against %f", ranks, tuned, plain);
    }
}

Test(training, sparse_lists_survive_the_ring)
{
    const char *arguments = "-ntopics 500 -niters 25";
    const double alone = command_likelihood(command_train(1, arguments));
    const double shared = command_likelihood(command_train(3, arguments));
    cr_expect_lt(fabs(alone - shared), 0.1, "%f against %f", shared, alone);
}

Test(training, the_seed_and_the_rank_count_decide_the_model)
{
    command_train(3, "-niters 5 -seed 7 -dir first");
    command_train(3, "-niters 5 -seed 7 -dir again -savestep 3");
    command_train(3, "-niters 5 -seed 8 -dir other");
    const char *first = file_read("first/model-final.tassign");
    cr_expect(g_str_equal(first, file_read("again/model-final.tassign")));
    cr_expect_not(g_str_equal(first, file_read("other/model-final.tassign")));
}

Test(training, documents_come_back_from_the_ranks_in_order)
{
    command_train(1, "-ntopics 1 -niters 1 -twords 5 -dir alone");
    command_train(3, "-ntopics 1 -niters 1 -twords 5 -dir shared");
    const char *const extensions[] = {"tassign", "theta", "phi", "others", "twords"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *alone = g_strconcat("alone/model-final.", extensions[i], NULL);
        g_autofree char *shared = g_strconcat("shared/model-final.", extensions[i], NULL);
        cr_expect(g_str_equal(file_read(alone), file_read(shared)), "%s differs", shared);
    }
}

Test(training, priors_of_zero_give_numbers)
{
    file_write("c", "a b a\n\nc\n");
    for (int sparse = 0; sparse <= 1; sparse++) {
        const struct outcome outcome =
            command_train(1, sparse ? "-est -dfile c -alpha 0 -beta 0 -niters 50 -ntopics 500"
                                    : "-est -dfile c -alpha 0 -beta 0 -niters 50 -ntopics 5");
        cr_expect(isfinite(command_likelihood(outcome)));
        cr_expect_null(strstr(file_read("model-final.theta"), "nan"));
        cr_expect_null(strstr(file_read("model-final.phi"), "nan"));
    }
}
