#include "launch/confine.h"

#include "diagnose/text.h"
#include "host/seal.h"
#include "launch/compiler.h"
#include "launch/install.h"
#include "launch/interrupt.h"
#include "launch/landlock.h"
#include "launch/mpirun.h"

#include <sys/wait.h>
#include <unistd.h>

#define NO_PRIVACY "this machine cannot keep files from the submissions"

static const char *const own_secrets[] = {"share/mpilab/labs", "share/mpilab/solutions",
                                          "lib/mpilab/labs"};

static void add_secret(GStrvBuilder *builder, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    if (real && !g_str_equal(real, "/")) // the home of a user that has none
        g_strv_builder_add(builder, real);
}

static GStrv all_secrets(const char *const *given)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; given && *given; given++)
        add_secret(builder, *given);
    for (size_t index = 0; index < G_N_ELEMENTS(own_secrets); index++) {
        g_autofree char *path = install_path(own_secrets[index]);
        add_secret(builder, path);
    }
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "mpilab", NULL);
    add_secret(builder, cache);
    add_secret(builder, g_get_home_dir());
    return g_strv_builder_end(builder);
}

static ToolResult *run_confined(const char *const *arguments, GError **error)
{
    g_autoptr(Box) box = box_new_confined(error);
    return box ? tool_run(box, &(Tool){.arguments = arguments, .wall_seconds = 60}, error) : NULL;
}

// Only trying tells: a kernel may have a feature, and a container or AppArmor refuse it.
static void add_if_offered(Layers layer, const Opening *openings)
{
    const Layers before = cell_layers();
    cell_configure(before | layer, openings);
    g_autoptr(ToolResult) result =
        run_confined((const char *const[]){"/bin/sh", "-c", ":", NULL}, NULL);
    if (!result || result->status != 0)
        cell_configure(before, openings);
}

// With only a user id of its own, a submission can read what any user can.
static gboolean are_closed(GStrv secrets, GError **error)
{
    static const char script[] = "for path; do if [ -r \"$path\" ] || [ -w \"$path\" ] || "
                                 "[ -x \"$path/.\" ]; then echo \"$path\"; fi; done";
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "/bin/sh", "-c", script, "sh", NULL);
    g_strv_builder_addv(builder, (const char **)secrets);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autoptr(ToolResult) result = run_confined((const char *const *)arguments, error);
    if (!result || (result->status == 0 && !*result->output))
        return result != NULL;
    g_autoptr(GString) mend = g_string_new("chmod o-rwx");
    g_auto(GStrv) open = g_strsplit(g_strchomp(result->output), "\n", -1);
    for (char **path = open; *path; path++) {
        g_autofree char *quoted = g_shell_quote(*path);
        g_string_append_printf(mend, " %s", quoted);
    }
    g_set_error(error, LAUNCH_ERROR, LAUNCH_FAILED,
                NO_PRIVACY " while every user can read them; close them with\n  %s", mend->str);
    return FALSE;
}

static gboolean is_private(GStrv secrets, GError **error)
{
    if (cell_layers() == LAYER_USER)
        return are_closed(secrets, error);
    if (cell_layers() == 0)
        g_set_error(error, LAUNCH_ERROR, LAUNCH_FAILED,
                    NO_PRIVACY ". Any one of these mends that:\n"
                               "  run as root, as in a container, so that each gets a user id of "
                               "its own\n"
                               "  use Linux 5.13 or later, with landlock in its lsm= boot option\n"
                               "  allow user namespaces: sysctl user.max_user_namespaces=10000");
    return cell_layers() != 0;
}

// Walls that shut out the compiler's own files would give every student a zero.
static gboolean can_compile(GError **error)
{
    g_autoptr(Box) box = box_new_confined(error);
    const char *const arguments[] = {
        "-fsanitize=address", "-shared", "-include", "mpi.h", "-include", "stdio.h", "-xc",
        "/dev/null",          NULL};
    g_autoptr(ToolResult) result = box ? compiler_run(box, arguments, error) : NULL;
    if (!result || result->status == 0)
        return result != NULL;
    g_autofree char *text = text_printable(result->output, -1), *layers = confine_describe();
    g_set_error(error, LAUNCH_ERROR, LAUNCH_FAILED,
                "mpicc does not work when it is confined (%s)\n%s\nName the folders that it lacks "
                "in " OPENINGS_VARIABLE "; as root, every user must be able to read them too",
                layers, g_strchomp(text));
    return FALSE;
}

gboolean confine_begin_with(Layers most, const char *const *secrets, GError **error)
{
    static GArray *openings;
    cell_configure(0, NULL);
    g_clear_pointer(&openings, g_array_unref);
    g_autoptr(Box) room = box_new(error); // its lack is not to be taken for a lack of layers
    if (!room)
        return FALSE;
    g_auto(GStrv) all = all_secrets(secrets);
    const char *const programs[] = {
        compiler_path(), compiler_command(), mpirun_path(), "as", "ld", NULL};
    g_autofree char *boxes = g_path_get_dirname(box_path(room));
    openings = openings_find(programs, (const char *const *)all, boxes);
    // A user id comes first: where only one can be had, it is the one that keeps the most apart.
    const Layers layers[] = {LAYER_USER, LAYER_LANDLOCK, LAYER_NAMESPACES};
    for (size_t index = 0; index < G_N_ELEMENTS(layers); index++)
        if (most & layers[index])
            add_if_offered(layers[index], (const Opening *)openings->data);
    return !interrupt_pending(error) && is_private(all, error) && can_compile(error);
}

gboolean confine_begin(const char *const *secrets, GError **error)
{
    return confine_begin_with(LAYERS_ALL, secrets, error);
}

static gboolean can_seal(void)
{
    const pid_t child = fork();
    if (child == 0)
        _exit(!seal_process());
    int status;
    return child > 0 && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
}

char *confine_describe(void)
{
    const Layers layers = cell_layers();
    GString *text = g_string_new("limits");
    if (can_seal())
        g_string_append(text, ", system-call filter");
    if (layers & LAYER_USER)
        g_string_append(text, ", separate user");
    if (layers & LAYER_LANDLOCK)
        g_string_append_printf(text, ", Landlock (files%s%s)",
                               landlock_version() >= LANDLOCK_WITH_TCP ? ", TCP" : "",
                               landlock_version() >= LANDLOCK_WITH_SCOPES ? ", signals" : "");
    if (layers & LAYER_NAMESPACES)
        g_string_append(text, ", namespaces");
    return g_string_free(text, FALSE);
}
