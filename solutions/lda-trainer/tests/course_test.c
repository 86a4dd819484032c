/* Where the trainer meets the rest of mpilab. */
#include "command.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <unistd.h>

TestSuite(course, .init = command_set_up, .fini = command_tear_down, .timeout = 400);

/* A link keeps spaces in the build folder's path out of the arguments. */
static void link_course(void)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *tests = g_path_get_dirname(self);
    g_autofree char *course = g_build_filename(tests, "../share/mpilab", NULL);
    cr_assert(symlink(course, "course") == 0);
    g_setenv("XDG_STATE_HOME", g_getenv("TMPDIR"), TRUE);
}

Test(course, mpilab_run_finds_nothing_in_the_trainer)
{
    link_course();
    glob_t sources;
    cr_assert(glob("course/labs/lda/*.c", 0, NULL, &sources) == 0 &&
              glob("course/solutions/lda-trainer/*.c", GLOB_APPEND, NULL, &sources) == 0);
    g_autofree char *names = g_strjoinv(" ", sources.gl_pathv);
    globfree(&sources);
    file_write("c", "a b c a d\nb e f\n\ng a h i j k\nc c l\nm a b\n");
    for (int ranks = 1; ranks <= 4; ranks *= 2) {
        g_autofree char *arguments = g_strdup_printf(
            "run -n %d -D_GNU_SOURCE -Icourse/labs/lda %s -lz -- -est -dfile c -niters 3 "
            "-twords 2 -ntopics %d",
            ranks, names, ranks == 2 ? 500 : 5);
        const struct outcome outcome = command_run("bin/mpilab", 1, arguments, NULL);
        g_autofree char *all = g_strconcat(outcome.output, outcome.errors, NULL);
        /* A program that renames files is not rerun for races. No other check may be left out. */
        cr_expect(outcome.status == 0 && strstr(all, "\nDone: ") && strstr(all, "no findings") &&
                      !strstr(all, "leaks"),
                  "%d ranks: %s", ranks, all);
    }
}
