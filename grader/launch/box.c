#include "launch/box.h"

#include "launch/error.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define MEMORY_FOLDER "/dev/shm"
#define ROOMY_BYTES (UINT64_C(3) << 30)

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

// Memory is faster than a disk, but a container has little of it there, and may not run from it.
static const char *temporary_folder(void)
{
    struct statvfs memory;
    const gboolean suits = statvfs(MEMORY_FOLDER, &memory) == 0 && !(memory.f_flag & ST_NOEXEC) &&
                           (uint64_t)memory.f_bavail * memory.f_frsize >= ROOMY_BYTES &&
                           access(MEMORY_FOLDER, W_OK) == 0;
    return suits && !g_getenv("TMPDIR") ? MEMORY_FOLDER : g_get_tmp_dir();
}

Box *box_new(GError **error)
{
    // Without links, so that its files have one name, whoever asks.
    const char *folder = temporary_folder();
    g_autofree char *real = realpath(folder, NULL);
    return make_in(real ? real : folder, error);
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
