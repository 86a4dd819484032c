#include "folder.h"

#include "job.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char uncommitted[] = ".mpilab-lda-saving", committed[] = ".mpilab-lda-saved";

enum {
    MOST_STAGED = 16
};

static _Noreturn void fail_to_write(const struct folder *folder)
{
    lda_fail("cannot write the model in %s: %s", folder->path, strerror(errno));
}

static int is_file(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* Empties and removes a hidden folder, if it is there. Committed files go into place. */
static void clear_stage(const struct folder *folder, const char *name)
{
    const int stage = openat(folder->descriptor, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (stage < 0)
        return;
    struct dirent **files;
    const int count = scandirat(stage, ".", &files, is_file, alphasort);
    /* Holding the old files open puts off freeing their blocks, so the moves take an instant. */
    int held[MOST_STAGED], holding = 0;
    for (; holding < count && holding < MOST_STAGED; holding++)
        held[holding] = openat(folder->descriptor, files[holding]->d_name, O_PATH);
    for (int i = 0; i < count; i++) {
        const char *file = files[i]->d_name;
        struct stat status;
        if (name == committed && fstatat(stage, file, &status, 0) == 0) {
            if (status.st_size == 0)
                unlinkat(folder->descriptor, file, 0);
            else if (renameat(stage, file, folder->descriptor, file) != 0)
                fail_to_write(folder);
        }
        unlinkat(stage, file, 0);
        free(files[i]);
    }
    while (holding-- > 0)
        if (held[holding] >= 0)
            close(held[holding]);
    if (count < 0 || unlinkat(folder->descriptor, name, AT_REMOVEDIR) != 0)
        fail_to_write(folder);
    free(files);
    close(stage);
}

/* Gives back the space of a save that has failed. */
static _Noreturn void abandon(const struct folder *folder)
{
    const int cause = errno;
    clear_stage(folder, uncommitted);
    errno = cause;
    fail_to_write(folder);
}

struct folder folder_open(const char *path)
{
    const struct folder folder = {path, open(path, O_RDONLY | O_DIRECTORY), -1};
    if (folder.descriptor < 0)
        lda_fail("cannot open the folder %s: %s", path, strerror(errno));
    flock(folder.descriptor, LOCK_EX); /* some cluster file systems have no locks: go on without */
    clear_stage(&folder, committed);
    return folder;
}

void folder_close(struct folder *folder)
{
    if (folder->staging >= 0)
        close(folder->staging);
    close(folder->descriptor);
}

void folder_prepare(const char *path)
{
    char *partial = job_format("%s/", path);
    for (char *slash = partial; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            lda_fail("cannot make the folder %s: %s", partial, strerror(errno));
        *slash = '/';
    }
    free(partial);
    struct folder folder = folder_open(path);
    folder_begin(&folder);
    clear_stage(&folder, uncommitted);
    folder_close(&folder);
}

static int open_named(int directory, const char *name, const char *extension, int flags)
{
    char *file = job_format("%s.%s", name, extension);
    const int descriptor = openat(directory, file, flags, 0666);
    free(file);
    return descriptor;
}

bool folder_has(const struct folder *folder, const char *name, const char *extension)
{
    const int descriptor = open_named(folder->descriptor, name, extension, O_PATH);
    return descriptor >= 0 && close(descriptor) == 0;
}

void folder_begin(struct folder *folder)
{
    clear_stage(folder, uncommitted);
    if (mkdirat(folder->descriptor, uncommitted, 0777) != 0)
        fail_to_write(folder);
    folder->staging = openat(folder->descriptor, uncommitted, O_RDONLY | O_DIRECTORY);
    if (folder->staging < 0)
        fail_to_write(folder);
}

FILE *folder_create(struct folder *folder, const char *name, const char *extension)
{
    const int descriptor = open_named(folder->staging, name, extension, O_WRONLY | O_CREAT);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        abandon(folder);
    return file;
}

void folder_finish_file(struct folder *folder, FILE *file)
{
    if (fflush(file) != 0 || ferror(file) || fsync(fileno(file)) != 0 || fclose(file) != 0)
        abandon(folder);
}

void folder_copy(struct folder *folder, const char *from, const char *to, const char *extension)
{
    const int source = open_named(folder->descriptor, from, extension, O_RDONLY);
    if (source < 0)
        abandon(folder);
    FILE *copy = folder_create(folder, to, extension);
    char buffer[BUFSIZ];
    ssize_t count;
    while ((count = read(source, buffer, sizeof buffer)) > 0)
        fwrite(buffer, 1, count, copy);
    if (count < 0)
        abandon(folder);
    close(source);
    folder_finish_file(folder, copy);
}

void folder_commit(struct folder *folder)
{
    fsync(folder->staging);
    if (renameat(folder->descriptor, uncommitted, folder->descriptor, committed) != 0)
        abandon(folder);
    clear_stage(folder, committed);
    fsync(folder->descriptor);
}
