#include "tests/cli_fixture.h"

#include "course/progress.h"

#include <sys/wait.h>
#include <unistd.h>

CLI_SUITE(workspace);

#define PROGRESS ".mpilab/progress.ini"
#define MANIFEST "course/labs/01-a/lab.ini"

static void write_course(void)
{
    cli_write(MANIFEST, "[lab]\nversion = 1\ntitle = My own\n[task t]\ntitle = U\nranks = 1\n");
    cli_write("course/labs/01-a/README.md", "lesson");
    cli_write("course/labs/01-a/a.c", "starter");
}

Test(workspace, one_that_version_1_stored_still_works)
{
    const char *const files[] = {PROGRESS, ".mpilab/handed-out.ini", "03-ring/ring.c",
                                 "03-ring/README.md"};
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
        g_autofree char *stored =
            g_strconcat("grader/tests/samples/workspace-1/", files[index], NULL);
        cli_write(files[index], cli_read(cli_tree_path(stored)));
    }
    assert_holds(MPILAB(0, "init"), "1 refreshed");
    assert_holds(cli_read("03-ring/ring.c"), "My own work");
    assert_holds(cli_read("03-ring/README.md"), "Round a ring");
    assert_holds(MPILAB(0, "hint"), "Hint 2 of 3");
    const char *list = MPILAB(0, "list");
    cr_expect(g_regex_match_simple("done . 01-hello +10/10(?s).*next . 03-ring +6/10", list, 0, 0),
              "%s", list);
}

Test(workspace, remembers_its_course_and_says_when_that_has_moved)
{
    write_course();
    MPILAB(0, "init", "mine", "--course", "course");
    cr_assert_eq(chdir("mine/01-a"), 0);
    assert_holds(MPILAB(0, "list"), "My own");
    cr_assert_eq(rename("../../course", "../../moved"), 0);
    assert_holds(MPILAB(2, "list"), "mpilab init --course DIR");
    MPILAB(0, "init", "--course", "../../moved");
    assert_holds(MPILAB(0, "show"), "lesson");
}

Test(workspace, progress_that_many_processes_save_at_once_is_all_kept)
{
    cli_write(PROGRESS, "");
    g_autoptr(Course) course = course_load(NULL, NULL);
    g_autoptr(Progress) progress = progress_load(".", NULL);
    for (guint index = 0; index < course->labs->len; index++)
        if (fork() == 0) {
            progress_record(progress, course->labs->pdata[index], (const char *[]){NULL});
            _exit(!progress_save(progress, NULL));
        }
    for (int status; wait(&status) > 0;)
        cr_assert_eq(status, 0);
    cr_assert(progress_save(progress, NULL));
    for (guint index = 0; index < course->labs->len; index++)
        cr_expect_eq(progress_score(progress, course->labs->pdata[index]), 0);
}

Test(workspace, settings_as_people_save_them_are_read_or_explained)
{
    write_course();
    cli_write(MANIFEST,
              "\ufeff[lab]\rversion =\u00a01\rtitle = Mac\r[task t]\rtitle = U\rranks = 1\r");
    assert_holds(MPILAB(0, "list", "--course", "course"), "Mac\n");
    cli_write(MANIFEST, "[lab]\nversion = 1 # checked\n");
    assert_holds(MPILAB(2, "list", "--course", "course"), "a comment needs a line of its own");
    cli_write(MANIFEST, "[lab]\nversion = 1\ntitle =\n");
    assert_holds(MPILAB(2, "list", "--course", "course"), "title: is empty");

    cli_write(PROGRESS, "[mpilab]\r\nversion = 1\r\n[01-hello]\r\npassed = greet; share \r\n");
    assert_holds(MPILAB(0, "list"), "done * 01-hello");
    cli_write(PROGRESS, "<<<<<<< HEAD\n");
    assert_holds(MPILAB(2, "hint"), "is damaged");
    cli_write(PROGRESS, "[mpilab]\nversion=2\n");
    assert_holds(MPILAB(2, "hint"), "is of version 2");
    cr_expect_str_eq(cli_read(PROGRESS), "[mpilab]\nversion=2\n");
}

Test(workspace, a_pass_points_to_the_debrief_and_the_next_lab)
{
    MPILAB(0, "init", ".");
    cli_write("01-hello/hello.c", cli_read(cli_tree_path("solutions/01-hello/hello.c")));
    const char *report = MPILAB(0, "check");
    assert_holds(report, "debrief:   mpilab solution 01-hello");
    assert_holds(report, "next:      mpilab show 02-ping-pong");
    assert_holds(MPILAB(2, "learn"), "needs a terminal");
}

Test(workspace, is_not_made_again_inside_one_of_its_labs)
{
    MPILAB(0, "init", ".");
    assert_holds(MPILAB(2, "init", "03-ring"), "mpilab reset 03-ring");
    cr_expect_not(g_file_test("03-ring/.mpilab", G_FILE_TEST_EXISTS));
}

Test(workspace, a_labs_makefile_leaves_the_students_copies_out)
{
    MPILAB(0, "init", ".");
    cli_write("03-ring/ring_old.c", "#error an old attempt");
    cli_write("03-ring/ring copy.c", "#error another");
    int status = -1;
    g_spawn_command_line_sync("env MAKEFLAGS= make -sC 03-ring", NULL, NULL, &status, NULL);
    cr_expect(status == 0 && g_file_test("03-ring/demo", G_FILE_TEST_IS_EXECUTABLE));
}
