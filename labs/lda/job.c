#include "job.h"

#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum {
    TAG_CONTINUE,
    TAG_STOP
};
enum {
    CACHE_LINE = 64,
    LONGEST_MESSAGE = 8192
};

struct job job;

void job_start(int *argc, char ***argv)
{
    /* Started without mpirun, Open MPI 4 would otherwise launch a daemon that this never uses. */
    setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
    int provided;
    MPI_Init_thread(argc, argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_dup(MPI_COMM_WORLD, &job.comm);
    MPI_Comm_rank(job.comm, &job.rank);
    MPI_Comm_size(job.comm, &job.ranks);
    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stdout, NULL, _IOLBF, 0);
}

void job_finish(void)
{
    MPI_Comm_free(&job.comm);
    MPI_Finalize();
}

static _Noreturn void stop(void)
{
    job_finish();
    exit(EXIT_FAILURE);
}

void job_send(const int *values, int count, int rank)
{
    MPI_Send(values, count, MPI_INT, rank, TAG_CONTINUE, job.comm);
}

int job_receive(int *values, int room)
{
    MPI_Status status;
    MPI_Recv(values, room, MPI_INT, 0, MPI_ANY_TAG, job.comm, &status);
    if (status.MPI_TAG == TAG_STOP)
        stop();
    int count;
    MPI_Get_count(&status, MPI_INT, &count);
    return count;
}

void job_proceed(void)
{
    if (job.rank != 0)
        job_receive(NULL, 0);
    for (int rank = 1; job.rank == 0 && rank < job.ranks; rank++)
        job_send(NULL, 0, rank);
}

void job_show(FILE *stream, const char *text)
{
    while (*text) {
        wchar_t character;
        const int length = (int)mbrtowc(&character, text, MB_CUR_MAX, &(mbstate_t){0});
        if (length > 0 && iswprint(character)) {
            fwrite(text, 1, length, stream);
            text += length;
        } else {
            fprintf(stream, "\\x%02x", (unsigned char)*text++);
        }
    }
}

__attribute__((format(printf, 2, 0))) static void report(const char *severity, const char *format,
                                                         va_list arguments)
{
    char message[LONGEST_MESSAGE];
    vsnprintf(message, sizeof message, format, arguments);
    fprintf(stderr, "mpilab-lda: %s: ", severity);
    job_show(stderr, message);
    fputc('\n', stderr);
}

void job_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("warning", format, arguments);
    va_end(arguments);
}

void lda_fail(const char *format, ...)
{
    if (job.rank == 0) {
        va_list arguments;
        va_start(arguments, format);
        report("error", format, arguments);
        va_end(arguments);
        for (int rank = 1; rank < job.ranks; rank++)
            MPI_Send(NULL, 0, MPI_INT, rank, TAG_STOP, job.comm);
    } else {
        job_receive(NULL, 0);
    }
    stop();
}

/* Any rank can run out at any time, when the others are not listening, so this one aborts. */
static void *require_memory(void *memory)
{
    if (memory)
        return memory;
    fprintf(stderr, "mpilab-lda: error: rank %d is out of memory: use more machines\n", job.rank);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

void *lda_allocate(size_t count, size_t size)
{
    const size_t bytes = (count * size / CACHE_LINE + 1) * CACHE_LINE;
    return memset(require_memory(aligned_alloc(CACHE_LINE, bytes)), 0, bytes);
}

void *lda_grow(void *array, size_t *room, size_t count, size_t size)
{
    if (array && count <= *room)
        return array;
    *room = count + count / 2 + 16;
    return require_memory(realloc(array, *room * size));
}

char *job_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return require_memory(length < 0 ? NULL : text);
}
