#include "launch/relay.h"

#include "launch/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 64 << 10,
    CHUNKS_A_STEP = 16,
    KEPT_INPUT_BYTES = 64 << 20,
    PROMPT_MICROSECONDS = 100 * 1000,
};

// One rank's standard output or standard error.
typedef struct {
    const char *name;
    int rank, target;
    uint64_t taken, size; // bytes of its file
    gint64 grew;          // when `size` last changed
} Stream;

struct Relay {
    int fifo; // rank 0's standard input; -1 once it has had all of it
    gboolean input_ended, input_cut;
    GByteArray *unsent, *kept;
    GArray *streams;
    uint64_t allowance; // output that may still be copied
    // Lines on their way out. Nothing else is taken until they are gone, so lines never mix.
    GByteArray *outgoing;
    int outgoing_target;
};

Relay *relay_new(Crew *crew, const Order *order, GError **error)
{
    const int fifo = crew_make_fifo(crew, "in", 0, error);
    if (fifo < 0)
        return NULL;
    fcntl(fifo, F_SETPIPE_SZ, CHUNKS_A_STEP * CHUNK_BYTES);
    Relay *relay = g_new(Relay, 1);
    *relay = (Relay){
        .fifo = fifo,
        .unsent = g_byte_array_new(),
        .kept = g_byte_array_new(),
        .streams = g_array_new(FALSE, FALSE, sizeof(Stream)),
        .allowance = order->limits.output_bytes ? order->limits.output_bytes : UINT64_MAX,
        .outgoing = g_byte_array_new(),
    };
    for (int rank = 0; rank < order->ranks; rank++) {
        const Stream pair[] = {{.name = "out", .rank = rank, .target = order->live_output},
                               {.name = "err", .rank = rank, .target = order->live_errors}};
        g_array_append_vals(relay->streams, pair, G_N_ELEMENTS(pair));
    }
    return relay;
}

void relay_free(Relay *relay)
{
    if (!relay)
        return;
    if (relay->fifo >= 0)
        close(relay->fifo);
    g_byte_array_unref(relay->unsent);
    g_byte_array_unref(relay->kept);
    g_byte_array_unref(relay->outgoing);
    g_array_unref(relay->streams);
    g_free(relay);
}

static gboolean is_ready(int descriptor, short events, int milliseconds)
{
    return poll(&(struct pollfd){.fd = descriptor, .events = events}, 1, milliseconds) > 0;
}

static gboolean read_input(Relay *relay)
{
    // A background job that reads its terminal is stopped.
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    if (relay->input_ended || (foreground > 0 && foreground != getpgrp()) ||
        !is_ready(STDIN_FILENO, POLLIN, 0))
        return FALSE;
    guint8 chunk[CHUNK_BYTES];
    const ssize_t length = read(STDIN_FILENO, chunk, sizeof chunk);
    if (length < 0 && (errno == EINTR || errno == EAGAIN))
        return FALSE;
    if (length <= 0) {
        relay->input_ended = TRUE;
        return FALSE;
    }
    g_byte_array_append(relay->unsent, chunk, length);
    relay->input_cut |= relay->kept->len + length > KEPT_INPUT_BYTES;
    if (!relay->input_cut)
        g_byte_array_append(relay->kept, chunk, length);
    return TRUE;
}

static void pump_input(Relay *relay)
{
    for (int chunks = 0; chunks < CHUNKS_A_STEP && (relay->unsent->len > 0 || read_input(relay));
         chunks++) {
        const ssize_t sent = write(relay->fifo, relay->unsent->data, relay->unsent->len);
        if (sent <= 0)
            break;
        g_byte_array_remove_range(relay->unsent, 0, sent);
    }
}

// TRUE once nothing is left. A pipe that is ready takes PIPE_BUF bytes without blocking.
static gboolean send_outgoing(Relay *relay, int milliseconds)
{
    GByteArray *bytes = relay->outgoing;
    guint done = 0;
    while (done < bytes->len && is_ready(relay->outgoing_target, POLLOUT, milliseconds)) {
        const ssize_t step =
            write(relay->outgoing_target, bytes->data + done, MIN(bytes->len - done, PIPE_BUF));
        if (step < 0 && (errno == EINTR || errno == EAGAIN))
            break;
        done = step < 0 ? bytes->len : done + step; // what cannot be written is dropped
    }
    g_byte_array_remove_range(bytes, 0, done);
    return bytes->len == 0;
}

typedef enum {
    TAKE_LINES,
    TAKE_ALL,
} Taking;

// Fills `outgoing`, which is empty. FALSE if the stream has nothing to give yet.
static gboolean take_output(Relay *relay, const Crew *crew, Stream *stream, Taking taking)
{
    const gint64 now = g_get_monotonic_time();
    const uint64_t size = crew_file_size(crew, stream->name, stream->rank);
    if (size != stream->size)
        stream->grew = now;
    stream->size = size;
    if (size <= stream->taken)
        return FALSE;
    g_autoptr(GBytes) chunk = crew_read(crew, stream->name, stream->rank, stream->taken,
                                        MIN(CHUNK_BYTES, relay->allowance));
    gsize length;
    const guint8 *bytes = g_bytes_get_data(chunk, &length);
    const guint8 *newline = length ? memrchr(bytes, '\n', length) : NULL;
    if (newline)
        length = newline + 1 - bytes;
    else if (taking == TAKE_LINES && length < CHUNK_BYTES &&
             now - stream->grew < PROMPT_MICROSECONDS)
        return FALSE;
    g_byte_array_append(relay->outgoing, bytes, length);
    relay->outgoing_target = stream->target;
    relay->allowance -= length;
    stream->taken += length;
    return length > 0;
}

gboolean relay_step(Relay *relay, const Pulse *pulse)
{
    for (guint index = 0; index < relay->streams->len; index++) {
        Stream *stream = &g_array_index(relay->streams, Stream, index);
        for (int chunks = 0; send_outgoing(relay, 0) && chunks < CHUNKS_A_STEP; chunks++)
            if (!take_output(relay, pulse->crew, stream, TAKE_LINES))
                break;
    }
    pump_input(relay);
    // Not before the rank has opened its end, or what is in the FIFO would be lost.
    if (relay->input_ended && relay->fifo >= 0 && pulse->ranks[0].activity != ACTIVITY_STARTING) {
        close(relay->fifo);
        relay->fifo = -1;
    }
    return !relay->input_ended && isatty(STDIN_FILENO) && crew_awaits_input(pulse->crew);
}

static gboolean drain_outgoing(Relay *relay)
{
    while (!interrupt_pending(NULL))
        if (send_outgoing(relay, 50))
            return TRUE;
    return FALSE;
}

void relay_finish(Relay *relay, const Crew *crew, Run *run)
{
    for (guint index = 0; index < relay->streams->len; index++) {
        Stream *stream = &g_array_index(relay->streams, Stream, index);
        while (drain_outgoing(relay) && take_output(relay, crew, stream, TAKE_ALL))
            continue;
    }
    run_replace(&run->input, g_bytes_new(relay->kept->data, relay->kept->len));
    run->input_cut = relay->input_cut;
}
