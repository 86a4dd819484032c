#include "course/course.h"
#include "course/patch.h"
#include "tests/cli_fixture.h"

CLI_SUITE(course);

#define HEAD "[lab]\nversion = 1\ntitle = T\n[task t]\ntitle = U\n"

static Lab *load(const char *manifest, GError **error)
{
    cli_write("labs/07-two-words/lab.ini", manifest);
    return lab_load("labs/07-two-words", "solutions/07-two-words", LAB_WHOLE, error);
}

Test(course, cases_are_the_product_without_repeats_and_smallest_first)
{
    g_autoptr(Lab) lab = load(HEAD "ranks = 4 1\nparam.root = 0 p-1 p-2\nparam.n = 3p/2+1\n"
                                   "cases = p=2 n=-5\n",
                              NULL);
    const GPtrArray *cases = lab_find_task(lab, "t")->cases;
    const char *const names[] = {"t-p1-root0-n2", "t-p2-n-5", "t-p4-root0-n7", "t-p4-root3-n7",
                                 "t-p4-root2-n7"};
    cr_assert_eq(cases->len, G_N_ELEMENTS(names));
    for (guint index = 0; index < cases->len; index++)
        cr_assert_str_eq(((LabCase *)cases->pdata[index])->name, names[index]);
    cr_assert_str_eq(lab->source, "two_words.c");
}

Test(course, a_manifest_saved_on_windows_reads_the_same)
{
    g_autoptr(Lab) lab = load("\xef\xbb\xbf[lab]\r\nversion = 1\r\ntitle = T\r\n[task t]\r\n"
                              "title = U\r\nranks = 2\r\nhint1 = Print\r\n  \"\\n\".\r\n",
                              NULL);
    cr_assert_not_null(lab);
    cr_assert_str_eq(lab_find_task(lab, "t")->hints->pdata[0], "Print \"\\n\".");
}

Test(course, a_faulty_manifest_is_told_where)
{
    const char *const faults[][2] = {
        {HEAD "ranks = 2\npionts = 3\n",
         "[task t] pionts: no such key here; did you mean `points`"},
        {HEAD "ranks = 0\n", "[task t] ranks: `0`"},
        {HEAD "ranks = 2\nparam.n = p*p\n", "param.n: `p*p`"},
        {HEAD "ranks = 2\nmust-call = MPI_Sned\n", "must-call: `MPI_Sned`"},
        {HEAD "ranks = 2\nhelp.deadlok = x\n", "did you mean `help.deadlock`"},
        {HEAD, "has no cases"},
        {"[lab]\nversion = 2\n", "reads version 1"},
        {"[lab]\ntitle = caf\xe9\n", "is not UTF-8"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(faults); index++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(load(faults[index][0], &error));
        assert_holds(error->message, faults[index][1]);
    }
}

Test(course, only_call_forbids_other_communication_and_nothing_else)
{
    g_autoptr(Lab) lab =
        load(HEAD "ranks = 2\nonly-call = receives MPI_Ssend* -MPI_Sendrecv\n", NULL);
    const bool *forbidden = lab_find_task(lab, "t")->forbidden.has;
    cr_assert(forbidden[CALL_Send] && forbidden[CALL_Ibcast] && forbidden[CALL_Sendrecv]);
    cr_assert_not(forbidden[CALL_Ssend_init] || forbidden[CALL_Irecv] || forbidden[CALL_Wait] ||
                  forbidden[CALL_Comm_split]);
}

Test(course, a_task_takes_help_from_the_lab_unless_it_has_its_own)
{
    g_autoptr(Lab) lab = load("[lab]\nversion = 1\ntitle = T\nhelp.crash = A\nhelp.deadlock = B\n"
                              "[task t]\ntitle = U\nranks = 2\nhelp.deadlock = C\n",
                              NULL);
    char *const *helps = lab_find_task(lab, "t")->helps;
    cr_assert_str_eq(helps[CLASS_CRASH], "A");
    cr_assert_str_eq(helps[CLASS_DEADLOCK], "C");
    cr_assert_null(helps[CLASS_MESSAGE_RACE]);
}

Test(course, a_lab_is_found_by_any_of_its_names)
{
    g_autoptr(Course) course = course_load(NULL, NULL);
    const char *const names[] = {"2",           "02",
                                 "ping-pong",   "02-ping-pong",
                                 "ping_pong.c", cli_tree_path("labs/02-ping-pong/main.c")};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++)
        cr_assert_str_eq(course_find(course, names[index], NULL)->id, "02-ping-pong");
}

Test(course, a_patch_survives_reformatting_and_refuses_to_guess)
{
    const char *source = "void f()\n{\n    g(1,\n      2);\n}\nvoid h()\n{\n    g(1, 2);\n}\n";
    g_autofree char *first = patch_apply("@@ -3,1 +3,1 @@\n-g(1,2);\n+x();\n", source, NULL);
    cr_assert_str_eq(first, "void f()\n{\nx();\n}\nvoid h()\n{\n    g(1, 2);\n}\n");
    g_autofree char *second = patch_apply("@@ void h\n-g(1,2);\n", source, NULL);
    cr_assert_str_eq(second, "void f()\n{\n    g(1,\n      2);\n}\nvoid h()\n{\n}\n");
    cr_assert_null(patch_apply("@@\n-g(1,2);\n", source, NULL));
    cr_assert_null(patch_apply("@@\n-g(3);\n", source, NULL));
}
