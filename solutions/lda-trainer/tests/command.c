#include "command.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static char *folder;
static GPtrArray *strings;

static const char *keep(char *text)
{
    g_ptr_array_add(strings, text);
    return text;
}

void command_configure_mpi(void)
{
    static const char *const settings[][2] = {
        {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
        {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
        {"OMPI_MCA_pml", "ob1"},
        {"OMPI_MCA_btl", "self,vader"},
        {"OMPI_MCA_mpi_yield_when_idle", "1"},
        {"OMPI_MCA_odls_base_sigkill_timeout", "0"},
        {"PMIX_MCA_gds", "hash"},
        {"HWLOC_COMPONENTS", "-x86,-linuxio,-pci,-opencl,-gl"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
}

void command_set_up(void)
{
    command_configure_mpi();
    strings = g_ptr_array_new_with_free_func(g_free);
    folder = g_dir_make_tmp("lda-test-XXXXXX", NULL);
    cr_assert(folder && chdir(folder) == 0);
    g_setenv("TMPDIR", folder, TRUE); /* launches that share a session folder can collide */
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

void command_tear_down(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    g_free(folder);
    g_ptr_array_unref(strings);
}

struct outcome command_run(const char *program, int ranks, const char *arguments,
                           GSpawnChildSetupFunc prepare)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *tests = g_path_get_dirname(self);
    g_autofree char *path = g_build_filename(tests, "..", program, NULL);
    g_autofree char *count = g_strdup_printf("%d", ranks);
    g_auto(GStrv) words = g_strsplit(arguments, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (ranks > 1)
        g_strv_builder_add_many(builder, "mpirun", "--oversubscribe", "--bind-to", "none", "-n",
                                count, NULL);
    g_strv_builder_add(builder, path);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    char *output, *errors;
    int status;
    cr_assert(g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH, prepare, NULL, &output, &errors,
                           &status, NULL));
    return (struct outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            keep(output), keep(errors)};
}

struct outcome command_train(int ranks, const char *arguments)
{
    const struct outcome outcome = command_run("bin/mpilab-lda", ranks, arguments, NULL);
    cr_assert_eq(outcome.status, 0, "%s: status %d: %s", arguments, outcome.status, outcome.errors);
    return outcome;
}

double command_likelihood(struct outcome outcome)
{
    cr_assert(strstr(outcome.output, "\nDone: "), "%s", outcome.errors);
    return g_ascii_strtod(strrchr(outcome.output, ' '), NULL);
}

void file_write(const char *path, const char *text)
{
    cr_assert(g_file_set_contents(path, text, -1, NULL));
}

const char *file_read(const char *path)
{
    char *text;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "%s is missing", path);
    return keep(text);
}
