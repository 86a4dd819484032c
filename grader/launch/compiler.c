#include "launch/compiler.h"

#include "launch/error.h"
#include "launch/install.h"

#include <unistd.h>

// clang-format off
static const char *const common_flags[] = {
    "-std=gnu17", "-g", "-O0", "-pipe", "-fsanitize=address", "-fsanitize-recover=address",
    "-fno-omit-frame-pointer",
    "-fstack-clash-protection", // so that a huge frame faults, and does not land in a library
#ifdef HAVE_STACK_PATTERN
    "-ftrivial-auto-var-init=pattern",
#endif
    "-Wall", "-fdiagnostics-color=never",
    NULL,
};

static const char *const hosted_flags[] = {
    "-shared", "-fPIC",
    "-Werror=implicit-function-declaration", // as newer compilers have it, so that all agree
    "-Wl,-Bsymbolic",              // a student's `send` or `index` is not libc's
    "-Wl,-z,lazy",                 // the driver may name functions that are not written yet
    "-Wl,-z,defs,--warn-unresolved-symbols",
    "-Wl,--wrap=exit,--wrap=atexit", // the host has these end a case, and not the rank
    NULL,
};
// clang-format on

static ToolResult *run_in(const Box *box, const char *folder, const char *const *arguments,
                          GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, MPICC_PATH);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    const Tool tool = {
        .arguments = (const char *const *)command,
        .settings =
            (const char *const[]){"LC_ALL=C", "CCACHE_DISABLE=1", "OMPI_CC=" MPI_COMPILER, NULL},
        .directory = folder,
        .wall_seconds = 120,
        .cpu_seconds = 20,
        .address_bytes = UINT64_C(2) << 30,
        .file_bytes = UINT64_C(256) << 20,
    };
    return tool_run(box, &tool, error);
}

ToolResult *compiler_run(const Box *box, const char *const *arguments, GError **error)
{
    return run_in(box, NULL, arguments, error);
}

static void add_all(GStrvBuilder *builder, const char *const *arguments)
{
    if (arguments)
        g_strv_builder_addv(builder, (const char **)arguments);
}

static void add_include_folder(GStrvBuilder *builder, const char *installed)
{
    g_autofree char *folder = install_path(installed);
    g_strv_builder_add_many(builder, "-I", folder, NULL);
}

static void add_sources(GStrvBuilder *builder, const char *const *sources)
{
    g_strv_builder_add_many(builder, "-x", "c", NULL); // or Ring.C would be C++
    for (; sources && *sources; sources++) {
        const gboolean like_option = **sources == '-' || **sources == '@';
        g_autofree char *path = g_strconcat(like_option ? "./" : "", *sources, NULL);
        g_strv_builder_add(builder, path);
    }
    g_strv_builder_add_many(builder, "-x", "none", NULL);
}

// It comes before every library, so that its MPI_* are found before Open MPI's. It is linked even
// into a program that makes no MPI call.
static gboolean add_probe(GStrvBuilder *builder, GError **error)
{
    g_autofree char *probe = install_path("lib/mpilab/libmpilab-probe.so");
    g_autofree char *folder = g_path_get_dirname(probe);
    g_strv_builder_add_many(builder, "-Wl,--push-state,--no-as-needed", probe, "-Wl,--pop-state",
                            "-Xlinker", "-rpath", "-Xlinker", folder, NULL);
    return access(probe, R_OK) == 0 || launch_cannot(error, "read %s", probe);
}

ToolResult *compiler_build(const Box *box, const BuildRequest *request, Attempt attempt,
                           const char *folder, const char *path, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    add_all(builder, common_flags);
    if (request->kind == PROGRAM_HOSTED)
        add_all(builder, hosted_flags);
    if (attempt == ATTEMPT_FIRST) {
        add_include_folder(builder, "share/mpilab/include/typed");
#ifdef HAVE_GOLD
        g_strv_builder_add(builder, "-fuse-ld=gold");
#endif
    }
    add_all(builder, request->flags);
    add_include_folder(builder, "share/mpilab/include");
    add_sources(builder, request->sources);
    if (!add_probe(builder, error))
        return NULL;
    add_all(builder, request->libraries);
    g_strv_builder_add_many(builder, "-lm", "-o", path, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return run_in(box, folder, (const char *const *)arguments, error);
}
