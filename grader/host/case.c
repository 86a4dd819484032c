#include "host/case.h"

#include "host/fail.h"
#include "host/order.h"
#include "trace/live.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void check(int succeeded, const char *what)
{
    if (!succeeded)
        fail(what, strerror(errno));
}

static int open_in_box(const char *name, int rank, int flags)
{
    static int folder = -1;
    if (folder < 0) {
        const char *path = getenv(LIVE_BOX_VARIABLE);
        if (!path)
            fail("mpilab-host", "only mpilab can start this program");
        folder = open(path, O_DIRECTORY | O_CLOEXEC);
    }
    char file[NAME_MAX];
    snprintf(file, sizeof file, "%s.%d", name, rank);
    const int descriptor = openat(folder, file, flags | O_CLOEXEC, 0600);
    check(descriptor >= 0, file);
    if (strcmp(name, "order") == 0)
        check(unlinkat(folder, file, 0) == 0, file);
    return descriptor;
}

static void sleep_until_woken(int rank)
{
    static int wake = -1;
    if (wake < 0)
        wake = open_in_box("wake", rank, O_RDONLY);
    char byte;
    check(TEMP_FAILURE_RETRY(read(wake, &byte, 1)) == 1, "cannot wait for a case");
}

// Each in a block of its own, so that the sanitizer sees a read past its end.
static char *read_string(FILE *order)
{
    char *text = NULL;
    size_t capacity = 0;
    check(getdelim(&text, &capacity, '\0', order) > 0, "cannot read the case");
    return realloc(text, strlen(text) + 1);
}

Case case_await(int rank)
{
    sleep_until_woken(rank);
    FILE *file = fdopen(open_in_box("order", rank, O_RDONLY), "r");
    HostOrder order = {0};
    check(file && fread(&order, sizeof order, 1, file) == 1, "cannot read the case");
    Case next = {
        .ranks = (int)order.ranks,
        .argument_count = (int)order.argument_count + 1,
        .arguments = calloc(order.argument_count + 2, sizeof(char *)),
        .input = malloc(order.input_size),
        .input_size = order.input_size,
        .result = open_in_box("result", rank, O_WRONLY | O_CREAT | O_EXCL),
    };
    check(next.arguments && next.input, "cannot hold the case");
    next.module = read_string(file);
    next.entry = read_string(file);
    next.arguments[0] = strdup("program");
    for (int index = 1; index < next.argument_count; index++)
        next.arguments[index] = read_string(file);
    check(fread(next.input, 1, next.input_size, file) == next.input_size, "cannot read the input");
    fclose(file);
    return next;
}

static void replace_standard_input(const void *bytes, size_t size)
{
    const int file = memfd_create("input", 0);
    check(file >= 0 && pwrite(file, bytes, size, 0) == (ssize_t)size, "cannot store the input");
    __fpurge(stdin);
    clearerr(stdin);
    dup2(file, STDIN_FILENO);
    close(file);
    rewind(stdin);
}

void case_reset_libc(const Case *current)
{
    replace_standard_input(current->input, *current->entry ? 0 : current->input_size);
    // Setting optind to 0 makes getopt forget where it was; a call then leaves it at 1.
    optind = 0;
    getopt(1, current->arguments, "");
    opterr = 1;
    srand(1);
    seed48((unsigned short[3]){0});
    errno = 0;
}

void case_free(Case *finished)
{
    for (int index = 0; index < finished->argument_count; index++)
        free(finished->arguments[index]);
    free(finished->arguments);
    free(finished->module);
    free(finished->entry);
    free(finished->input);
    close(finished->result);
}
