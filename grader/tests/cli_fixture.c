#include "tests/cli_fixture.h"

#include "course/files.h"
#include "launch/box.h"
#include "launch/install.h"

#include <sys/wait.h>
#include <unistd.h>

static Box *box;

void cli_set_up(void)
{
    box = box_new(NULL);
    cr_assert_not_null(box);
    g_autofree char *folder = g_build_filename(box_path(box), "a b'é", NULL);
    cr_assert(files_make_folder(folder, NULL) && chdir(folder) == 0);
    g_setenv("XDG_CACHE_HOME", box_path(box), TRUE);
    g_unsetenv("MPILAB_COURSE");
}

void cli_tear_down(void)
{
    cr_assert_eq(chdir("/"), 0);
    box_free(box);
}

const char *cli_run(int status, const char *const *arguments)
{
    static char *printed;
    g_autofree char *program = install_path("bin/mpilab"), *output = NULL, *errors = NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    int ending;
    cr_assert(g_spawn_sync(NULL, command, NULL, 0, NULL, NULL, &output, &errors, &ending, NULL));
    g_free(printed);
    printed = g_strconcat(output, errors, NULL);
    cr_assert(WIFEXITED(ending) && WEXITSTATUS(ending) == status,
              "mpilab %s ended with %#x, not status %d:\n%s", arguments[0], ending, status,
              printed);
    return printed;
}

void cli_assert_holds(const char *text, const char *part, int line)
{
    cr_assert_not_null(strstr(text, part), "line %d: no \"%s\" in:\n%s", line, part, text);
}

const char *cli_tree_path(const char *relative)
{
    g_autofree char *link = install_path("share/mpilab/labs"), *labs = realpath(link, NULL);
    g_autofree char *tree = g_path_get_dirname(labs);
    g_autofree char *path = g_build_filename(tree, relative, NULL);
    return g_intern_string(path);
}

const char *cli_read(const char *path)
{
    g_autoptr(GBytes) bytes = files_read(path, NULL);
    cr_assert_not_null(bytes, "cannot read %s", path);
    return g_intern_string(g_bytes_get_data(bytes, NULL));
}

void cli_write(const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    cr_assert(files_write(path, bytes, NULL), "cannot write %s", path);
}
