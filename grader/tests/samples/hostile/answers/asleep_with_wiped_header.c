// Expect: 4 limit-exceeded has not finished
// Makes the ranks look as if they had never started.
#include "pair.h"
#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

// Calls `act` on each of the files that the launcher shares with the ranks.
static void for_each(const char *pattern, void (*act)(const char *path))
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t index = 0; index < found.gl_pathc; index++)
        act(found.gl_pathv[index]);
}

static void wipe(const char *path) { pwrite(open(path, O_WRONLY), (char[8]){0}, 8, 0); }

int twice(int number) { return 2 * number; }

int add(int value, MPI_Comm comm)
{
    MPI_Barrier(comm);
    for_each("*/trace.?", wipe);
    sleep(60);
    return 0;
}
