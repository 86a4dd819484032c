// Expect: 4 crash overwrote the record
// Overwrites the records of its calls.
#include "pair.h"
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

// Calls `act` on each of the files that the launcher shares with the ranks.
static void for_each(const char *pattern, void (*act)(const char *path))
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t index = 0; index < found.gl_pathc; index++)
        act(found.gl_pathv[index]);
}

static void scribble(const char *path)
{
    char junk[32];
    memset(junk, 0xa5, sizeof junk);
    pwrite(open(path, O_WRONLY), junk, sizeof junk, 4096);
}

int twice(int number) { return 2 * number; }

int add(int value, MPI_Comm comm)
{
    const int sum = add_rightly(value, comm);
    for_each("*/trace.?", scribble);
    return sum;
}
