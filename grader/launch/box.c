#include "launch/box.h"

#include "launch/error.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct Box {
    char *path;
    unsigned paths_given;
};

static Box *make_in(const char *folder, GError **error)
{
    g_autofree char *path = g_canonicalize_filename("mpilab-XXXXXX", folder);
    if (!g_mkdtemp(path)) {
        launch_cannot(error, "make a temporary folder in %s", folder);
        return NULL;
    }
    Box *box = g_new0(Box, 1);
    box->path = g_steal_pointer(&path);
    return box;
}

Box *box_new(GError **error)
{
    // Without links, so that its files have one name, whoever asks.
    g_autofree char *folder = realpath(g_get_tmp_dir(), NULL);
    return make_in(folder ? folder : g_get_tmp_dir(), error);
}

Box *box_new_inside(const Box *outer, GError **error)
{
    return make_in(outer->path, error);
}

const char *box_path(const Box *box)
{
    return box->path;
}

char *box_fresh_path(Box *box, const char *name)
{
    return g_strdup_printf("%s/%u-%s", box->path, ++box->paths_given, name);
}

// Follows no link, and copes with folders that a program has locked against its own user.
static void remove_tree(int parent, const char *name)
{
    struct stat status;
    if (unlinkat(parent, name, 0) == 0 ||
        fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(status.st_mode))
        return;
    if ((status.st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(parent, name, S_IRWXU, 0);
    const int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, ".."))
            remove_tree(descriptor, entry->d_name);
    closedir(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void box_free(Box *box)
{
    if (!box)
        return;
    remove_tree(AT_FDCWD, box->path);
    g_free(box->path);
    g_free(box);
}
