#include "launch/crew.h"

#include "diagnose/text.h"
#include "launch/error.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    LOG_BYTES = 4000
};

typedef struct {
    int trace, wake; // descriptors, or -1
} Member;

struct Crew {
    Box *box;
    int folder, bell;
    Process *mpirun;
    int size;
    Member members[];
};

typedef struct {
    char text[32];
} FileName;

static FileName file_name(const char *name, int rank)
{
    FileName file;
    g_snprintf(file.text, sizeof file.text, "%s.%d", name, rank);
    return file;
}

// Closes it, and gives -1, if it cannot be handed to the ranks' user.
static int hand_over(const Crew *crew, int descriptor)
{
    if (descriptor < 0 || box_give(crew->box, descriptor))
        return descriptor;
    close(descriptor);
    return -1;
}

static int create_file(const Crew *crew, const char *name)
{
    return hand_over(crew, box_open(crew->folder, name, O_WRONLY | O_APPEND | O_CREAT | O_EXCL));
}

// Open at both ends, so that neither side ever waits for the other to open it.
static int make_fifo(const Crew *crew, const char *name)
{
    if (mkfifoat(crew->folder, name, 0600) != 0)
        return -1;
    return hand_over(crew,
                     openat(crew->folder, name, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
}

Crew *crew_new(const Box *box, int ranks, GError **error)
{
    Box *own = box_new_inside(box, error);
    if (!own)
        return NULL;
    Crew *crew = g_malloc0(sizeof(Crew) + ranks * sizeof(Member));
    crew->box = own;
    crew->size = ranks;
    crew->folder = open(box_path(own), O_DIRECTORY | O_CLOEXEC);
    crew->bell = make_fifo(crew, "bell");
    gboolean made = crew->bell >= 0;
    for (int rank = 0; rank < ranks; rank++) {
        crew->members[rank] = (Member){-1, make_fifo(crew, file_name("wake", rank).text)};
        made = made && crew->members[rank].wake >= 0;
    }
    if (made)
        return crew;
    launch_cannot(error, "make a pipe in %s", box_path(own));
    crew_free(crew);
    return NULL;
}

const char *crew_path(const Crew *crew)
{
    return box_path(crew->box);
}

gboolean crew_start(Crew *crew, const Launch *launch, GError **error)
{
    const int log = create_file(crew, file_name("log", 0).text);
    if (log < 0)
        return launch_cannot(error, "write in %s", box_path(crew->box));
    crew->mpirun = mpirun_start(launch, crew->box, log, error);
    close(log);
    return crew->mpirun != NULL;
}

void crew_stop(Crew *crew)
{
    g_clear_pointer(&crew->mpirun, process_free);
}

static void close_if_open(int descriptor)
{
    if (descriptor >= 0)
        close(descriptor);
}

void crew_free(Crew *crew)
{
    if (!crew)
        return;
    crew_stop(crew);
    for (int rank = 0; rank < crew->size; rank++) {
        close_if_open(crew->members[rank].trace);
        close_if_open(crew->members[rank].wake);
    }
    close_if_open(crew->bell);
    close_if_open(crew->folder);
    box_free(crew->box);
    g_free(crew);
}

void crew_sleep(Crew *crew, gint64 microseconds)
{
    struct pollfd events[] = {{.fd = crew->bell, .events = POLLIN},
                              {.fd = process_descriptor(crew->mpirun), .events = POLLIN}};
    const struct timespec span = {microseconds / G_USEC_PER_SEC,
                                  microseconds % G_USEC_PER_SEC * 1000};
    char rings[PIPE_BUF];
    if (ppoll(events, G_N_ELEMENTS(events), &span, NULL) > 0 && events[0].revents)
        (void)!read(crew->bell, rings, sizeof rings);
}

gboolean crew_is_gone(const Crew *crew)
{
    struct pollfd end = {.fd = process_descriptor(crew->mpirun), .events = POLLIN};
    return poll(&end, 1, 0) > 0;
}

gboolean crew_is_excessive(Crew *crew)
{
    return process_is_excessive(crew->mpirun);
}

gboolean crew_has_orders(const Crew *crew, int ranks)
{
    for (int rank = 0; rank < ranks; rank++)
        if (faccessat(crew->folder, file_name("result", rank).text, F_OK, 0) != 0)
            return FALSE;
    return TRUE;
}

static void append_log(GString *text, const Crew *crew, const char *name)
{
    g_autoptr(GBytes) log = crew_read(crew, name, 0, 0, LOG_BYTES);
    g_autofree char *printable =
        text_printable(g_bytes_get_data(log, NULL), (gssize)g_bytes_get_size(log));
    if (*g_strstrip(printable))
        g_string_append_printf(text, "\n%s", printable);
}

void crew_explain_failure(Crew *crew, GError **error)
{
    crew_stop(crew);
    g_autoptr(GString) text = g_string_new("mpirun could not start the ranks");
    append_log(text, crew, "err");
    append_log(text, crew, "log");
    g_set_error_literal(error, LAUNCH_ERROR, LAUNCH_FAILED, text->str);
}

int crew_make_fifo(Crew *crew, const char *name, int rank, GError **error)
{
    const int fifo = make_fifo(crew, file_name(name, rank).text);
    if (fifo < 0)
        launch_cannot(error, "make a pipe in %s", box_path(crew->box));
    return fifo;
}

void crew_remove(Crew *crew, const char *name, int rank)
{
    unlinkat(crew->folder, file_name(name, rank).text, 0);
}

gboolean crew_write(Crew *crew, const char *name, int rank, const void *bytes, size_t size,
                    GError **error)
{
    crew_remove(crew, name, rank);
    const int file = create_file(crew, file_name(name, rank).text);
    size_t done = 0;
    for (ssize_t step; file >= 0 && done < size; done += step)
        if ((step = write(file, (const char *)bytes + done, size - done)) <= 0)
            break;
    const gboolean written =
        (file >= 0 && done == size) || launch_cannot(error, "write in %s", box_path(crew->box));
    close_if_open(file);
    return written;
}

uint64_t crew_file_size(const Crew *crew, const char *name, int rank)
{
    struct stat status;
    const gboolean found =
        fstatat(crew->folder, file_name(name, rank).text, &status, AT_SYMLINK_NOFOLLOW) == 0;
    return found ? (uint64_t)status.st_size : 0;
}

static GBytes *read_range(int file, uint64_t offset, uint64_t most)
{
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0 || (uint64_t)status.st_size <= offset)
        return g_bytes_new(NULL, 0);
    const size_t size = MIN(most, status.st_size - offset);
    char *bytes = g_malloc(size);
    size_t done = 0;
    for (ssize_t step; done < size; done += step)
        if ((step = pread(file, bytes + done, size - done, (off_t)(offset + done))) <= 0)
            break;
    return g_bytes_new_take(bytes, done);
}

GBytes *crew_read(const Crew *crew, const char *name, int rank, uint64_t offset, uint64_t most)
{
    const int file = box_open(crew->folder, file_name(name, rank).text, O_RDONLY);
    GBytes *bytes = read_range(file, offset, most);
    close_if_open(file);
    return bytes;
}

void crew_wake(Crew *crew, int rank)
{
    (void)!write(crew->members[rank].wake, "", 1);
}

LiveHeader crew_header(Crew *crew, int rank, uint32_t serial)
{
    int *trace = &crew->members[rank].trace;
    if (*trace < 0)
        *trace = box_open(crew->folder, file_name("trace", rank).text, O_RDWR);
    LiveHeader header;
    const gboolean current = *trace >= 0 &&
                             pread(*trace, &header, sizeof header, 0) == sizeof header &&
                             header.serial == serial;
    return current ? header : (LiveHeader){0};
}

GBytes *crew_trace(const Crew *crew, int rank, const LiveHeader *header)
{
    return read_range(crew->members[rank].trace, LIVE_RECORDS_OFFSET,
                      MIN(header->length, LIVE_MAX_BYTES));
}

void crew_halt(Crew *crew, int rank)
{
    const uint32_t halt = 1;
    (void)!pwrite(crew->members[rank].trace, &halt, sizeof halt, offsetof(LiveHeader, halt));
}

// NULL if the rank is gone.
static char *path_about(const Crew *crew, int rank, const char *topic)
{
    // The rank holds a lock on its trace for as long as it lives, and the kernel says whose it is.
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(crew->members[rank].trace, F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK)
        return NULL;
    return g_strdup_printf("/proc/%d/%s", lock.l_pid, topic);
}

static char *read_about(const Crew *crew, int rank, const char *topic)
{
    g_autofree char *path = path_about(crew, rank, topic);
    char *text;
    if (!path)
        return NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

uint64_t crew_memory(const Crew *crew, int rank)
{
    g_autofree char *sizes = read_about(crew, rank, "statm"); // in pages: "total resident ..."
    if (!sizes)
        return 0;
    const uint64_t pages = g_ascii_strtoull(sizes + strcspn(sizes, " "), NULL, 10);
    return MAX(pages, 1) * (uint64_t)sysconf(_SC_PAGESIZE);
}

gboolean crew_is_asleep(const Crew *crew, int rank)
{
    g_autofree char *path = path_about(crew, rank, "task");
    g_autoptr(GDir) threads = path ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
        g_autofree char *topic = g_build_filename("task", thread, "stat", NULL);
        g_autofree char *status = read_about(crew, rank, topic); // "id (name) state ..."
        const char *name_end = status ? strrchr(status, ')') : NULL;
        if (!name_end || !g_str_has_prefix(name_end, ") S"))
            return FALSE;
    }
    return threads != NULL;
}

gboolean crew_awaits_input(const Crew *crew)
{
    g_autofree char *call = read_about(crew, 0, "syscall"); // "number first-argument ..."
    return call && g_str_has_prefix(call, G_STRINGIFY(SYS_read) " 0x0 ");
}
