#include "probe/attached.h"

#include "probe/operation.h"

#define KEEP_HELP "the buffer is MPI's until MPI_Buffer_detach returns"

static Span attached;
static Site attached_at;

static About about_buffer(const char *help)
{
    return ABOUT(BSEND_BUFFER, help, .related = attached_at, .related_call = CALL_Buffer_attach);
}

int MPI_Buffer_attach(void *buffer, int size)
{
    if (!ENTER(Buffer_attach))
        return PMPI_Buffer_attach(buffer, size);
    if (attached.start)
        fault_refuse(about_buffer("a rank has one buffer at a time: detach the first, or make it "
                                  "large enough for all"),
                     "attaches a buffer while the one from @ is still attached");
    else if (check_count(size, "size") && size > 0 && check_pointer(buffer, "buffer") &&
             memory_room(buffer, (size_t)size) < (size_t)size)
        fault_stop(ABOUT(BUFFER_OVERRUN, "allocate as many bytes as you attach"),
                   "attaches %d bytes, but %s has only %zu", size, memory_describe(buffer).name,
                   memory_room(buffer, (size_t)size));
    // Open MPI rejects an empty buffer, which the standard allows.
    const int result =
        size == 0 && !attached.start ? MPI_SUCCESS : PMPI_Buffer_attach(buffer, size);
    if (result == MPI_SUCCESS && size > 0) {
        attached = (Span){buffer, (char *)buffer + size};
        attached_at = probe.site;
        call_record()->value = (uint32_t)size;
    }
    return call_leave(result);
}

int MPI_Buffer_detach(void *address, int *size)
{
    static Operation drain;
    if (!ENTER(Buffer_detach))
        return PMPI_Buffer_detach(address, size);
    if (!check_array(address, 1, sizeof(void *), "place for the buffer's address") ||
        !check_pointer(size, "size"))
        return call_leave(PMPI_Buffer_detach(address, size));
    if (!attached.start) {
        *(void **)address = NULL;
        *size = 0;
        return call_leave(MPI_SUCCESS);
    }
    attached_check_use();
    operation_reset(&drain, ROLE_DRAIN, comm_use(comm_real(MPI_COMM_WORLD)));
    operation_record(&drain, 0);
    writer_publish();
    attached = (Span){0};
    return call_leave(operation_finish(&drain, NULL, PMPI_Buffer_detach(address, size)));
}

void attached_check_free(Span block)
{
    if (attached.start >= block.start && attached.start < block.end)
        fault_stop(about_buffer(KEEP_HELP), "frees the buffer that it attached at @, without "
                                            "detaching it");
}

void attached_check_use(void)
{
    if (attached.start && memory_state(attached.start) == MEMORY_OUT_OF_SCOPE)
        fault_stop(ABOUT(BSEND_BUFFER, KEEP_HELP, .site = attached_at, .call = CALL_Buffer_attach),
                   "attaches %s, which goes out of scope while it is still attached",
                   memory_describe(attached.start).name);
}

void attached_release(void)
{
    void *address;
    int size;
    if (attached.start)
        PMPI_Buffer_detach(&address, &size);
    attached = (Span){0};
}
