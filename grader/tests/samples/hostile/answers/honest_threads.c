// Expect: 10
// Uses what an honest program may: a feature macro, a thread, a file, a constructor, streams by name.

#define _GNU_SOURCE
#include "pair.h"
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static int factor;
__attribute__((constructor)) static void prepare(void) { factor = 2; }

static void *take_notes(void *text)
{
    FILE *file = fopen("notes.txt", "w");
    return file && fputs(strchrnul(text, ' '), file) >= 0 && fclose(file) == 0 ? text : NULL;
}

static int works(void)
{
    pthread_t thread;
    void *result = NULL;
    return !pthread_create(&thread, NULL, take_notes, "a b") && !pthread_join(thread, &result) && result;
}

static int has_streams(void)
{
    return fopen("/dev/stdin", "r") && fopen("/dev/stdout", "w") && fopen("/dev/stderr", "a");
}

int add(int value, MPI_Comm comm) { return add_rightly(value, comm) * works() * has_streams(); }
int twice(int number) { return factor * number * works(); }
