#include "launch/files.h"

#include "launch/error.h"
#include "launch/install.h"

#include <stdlib.h>
#include <sys/stat.h>

enum {
    LARGEST_FILE = 16 << 20
};

struct UserFiles {
    char *folder;
    Sources *sources;
    GHashTable *names; // a real path to the user's name for it, or to NULL if it is not theirs
};

static gboolean load(UserFiles *files, const char *path, const char *name, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return launch_cannot(error, "read %s", name);
    if (!S_ISREG(status.st_mode)) {
        g_set_error(error, LAUNCH_ERROR, LAUNCH_FAILED, "%s is not a file", name);
        return FALSE;
    }
    if (status.st_size > LARGEST_FILE) // it may still build, but reports do not quote it
        return TRUE;
    g_autofree char *text = NULL;
    gsize length;
    if (!g_file_get_contents(path, &text, &length, error))
        return FALSE;
    sources_add_file(files->sources, name, text, length);
    return TRUE;
}

static char *absolute(const UserFiles *files, const char *path)
{
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(files->folder, path, NULL);
}

UserFiles *user_files_new(const char *folder, const char *const *paths, Sources *sources,
                          GError **error)
{
    UserFiles *files = g_new(UserFiles, 1);
    *files = (UserFiles){g_strdup(folder), sources,
                         g_hash_table_new_full(g_str_hash, g_str_equal, free, g_free)};
    for (; paths && *paths; paths++) {
        g_autofree char *path = absolute(files, *paths);
        if (!load(files, path, *paths, error)) {
            user_files_free(files);
            return NULL;
        }
        char *real = realpath(path, NULL);
        if (real)
            g_hash_table_insert(files->names, real, g_strdup(*paths));
    }
    return files;
}

void user_files_free(UserFiles *files)
{
    if (!files)
        return;
    g_free(files->folder);
    g_hash_table_unref(files->names);
    g_free(files);
}

// The rest of `path` below `folder`, or NULL.
static const char *below(const char *folder, const char *path)
{
    return g_str_has_prefix(path, folder) && path[strlen(folder)] == '/' ? path + strlen(folder) + 1
                                                                         : NULL;
}

// A #line can name any file at all, so only what looks like C is read.
static gboolean is_own_header(const char *real)
{
    g_autofree char *shipped = install_path("share/mpilab/include");
    return g_regex_match_simple("\\.(h|c|inc|def)$", real, G_REGEX_RAW | G_REGEX_CASELESS, 0) &&
           !below("/usr/include", real) && !below("/usr/lib", real) && !below(shipped, real) &&
           !g_str_has_suffix(real, "/mpi.h");
}

const char *user_files_name(UserFiles *files, const char *path)
{
    g_autofree char *whole = absolute(files, path);
    char *real = realpath(whole, NULL);
    void *known = NULL;
    if (!real || g_hash_table_lookup_extended(files->names, real, NULL, &known)) {
        free(real);
        return known;
    }
    g_autofree char *tidy = g_canonicalize_filename(whole, NULL);
    const char *name = below(files->folder, tidy) ? below(files->folder, tidy) : path;
    char *kept = is_own_header(real) && load(files, real, name, NULL) ? g_strdup(name) : NULL;
    g_hash_table_insert(files->names, real, kept);
    return kept;
}
