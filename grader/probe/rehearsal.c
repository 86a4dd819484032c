// A hidden rerun must leave the user's files as the first run left them. An executable is linked
// with --wrap for these functions, and under PLAN_REHEARSAL what it writes goes to copies in the
// box.
#include "probe/map.h"
#include "probe/probe.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *__wrap_fopen(const char *path, const char *mode);
FILE *__wrap_freopen(const char *path, const char *mode, FILE *stream);
int __wrap_open(const char *path, int flags, ...);
int __wrap_creat(const char *path, mode_t mode);
int __wrap_remove(const char *path);
int __wrap_unlink(const char *path);
int __wrap_rename(const char *from, const char *to);

typedef enum {
    USE_READ,
    USE_UPDATE,
    USE_REPLACE,
} Use;

typedef struct {
    char text[PATH_MAX + 32];
} Path;

static void copy_file(const char *from, const char *to)
{
    const int source = open(from, O_RDONLY);
    const int target = source < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL, 0600);
    while (target >= 0 && sendfile(target, source, NULL, INT_MAX) > 0)
        continue;
    if (source >= 0)
        close(source);
    if (target >= 0)
        close(target);
}

// The path to use in place of the program's. It may point into `copy`.
static const char *divert(const char *path, Use use, Path *copy)
{
    struct stat status;
    if (!path || !probe_plans(PLAN_REHEARSAL) ||
        (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return path;
    uint64_t key = probe.plan->serial;
    for (const char *letter = path; *letter; letter++)
        key = map_mix(key, (unsigned char)*letter);
    snprintf(copy->text, sizeof copy->text, "%s/copy.%" PRIx64, writer_folder(), key);
    if (use == USE_UPDATE)
        copy_file(path, copy->text);
    return use != USE_READ || access(copy->text, F_OK) == 0 ? copy->text : path;
}

static Use use_of(const char *mode)
{
    return mode[0] == 'w'                        ? USE_REPLACE
           : mode[0] == 'a' || strchr(mode, '+') ? USE_UPDATE
                                                 : USE_READ;
}

FILE *__wrap_fopen(const char *path, const char *mode)
{
    return fopen(divert(path, use_of(mode), &(Path){0}), mode);
}

FILE *__wrap_freopen(const char *path, const char *mode, FILE *stream)
{
    return freopen(divert(path, use_of(mode), &(Path){0}), mode, stream);
}

int __wrap_open(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    const bool creates = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
    const mode_t mode = creates ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    const Use use = flags & (O_TRUNC | O_EXCL)        ? USE_REPLACE
                    : (flags & O_ACCMODE) == O_RDONLY ? USE_READ
                                                      : USE_UPDATE;
    return open(divert(path, use, &(Path){0}), flags, mode);
}

int __wrap_creat(const char *path, mode_t mode)
{
    return __wrap_open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

int __wrap_remove(const char *path)
{
    return remove(divert(path, USE_UPDATE, &(Path){0}));
}

int __wrap_unlink(const char *path)
{
    return unlink(divert(path, USE_UPDATE, &(Path){0}));
}

int __wrap_rename(const char *from, const char *to)
{
    return rename(divert(from, USE_UPDATE, &(Path){0}), divert(to, USE_REPLACE, &(Path){0}));
}
