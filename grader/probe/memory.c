#include "probe/memory.h"

#include "probe/host.h"
#include "probe/map.h"

#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The values of the sanitizer's shadow bytes, as its reports list them.
enum {
    SHADOW_AFTER_RETURN = 0xf5,
    SHADOW_POISONED_BY_USER = 0xf7,
    SHADOW_AFTER_SCOPE = 0xf8,
    SHADOW_FREED = 0xfd,
};

void region_clear(Region *region)
{
    *region = (Region){.spans = region->spans, .capacity = region->capacity};
}

static void forget(Region *region)
{
    region_clear(region);
    region->unknown = true;
}

static void add_span(Region *region, char *start, size_t bytes)
{
    Span *last = region->count ? &region->spans[region->count - 1] : NULL;
    char *end = start + bytes;
    if (!last || start < region->bounds.start)
        region->bounds.start = start;
    if (!last || end > region->bounds.end)
        region->bounds.end = end;
    if (last && last->end == start) {
        last->end = end;
    } else if (region->count == LAYOUT_MAX_RUNS) {
        forget(region);
    } else {
        region->unsorted |= last && start < last->end;
        RESERVE(region->spans, region->capacity, region->count + 1);
        region->spans[region->count++] = (Span){start, end};
    }
}

void region_add(Region *region, const Piece *piece)
{
    const Type *type = piece->type;
    if (piece->count == 0 || type->size == 0 || region->unknown)
        return;
    if (type->layout_unknown)
        forget(region);
    else if (type_is_dense(type))
        add_span(region, piece->address + type->layout[0].offset, piece->count * type->size);
    else
        for (ptrdiff_t element = 0; element < piece->count && !region->unknown; element++)
            for (size_t run = 0; run < type->layout_runs && !region->unknown; run++)
                add_span(region, piece->address + element * type->extent + type->layout[run].offset,
                         type->layout[run].bytes);
}

static int compare_spans(const void *left, const void *right)
{
    const char *first = ((const Span *)left)->start, *second = ((const Span *)right)->start;
    return (first > second) - (first < second);
}

// The spans by address: the region's own, or a copy in `*copy` for the caller to free.
static const Span *sorted(const Region *region, Span **copy)
{
    *copy = NULL;
    if (!region->unsorted)
        return region->spans;
    *copy = memcpy(writer_allocate(region->count * sizeof(Span)), region->spans,
                   region->count * sizeof(Span));
    qsort(*copy, region->count, sizeof(Span), compare_spans);
    return *copy;
}

bool region_overlaps_itself(const Region *region)
{
    if (!region->unsorted)
        return false;
    Span *copy;
    const Span *spans = sorted(region, &copy);
    size_t index = 1;
    while (index < region->count && spans[index].start >= spans[index - 1].end)
        index++;
    free(copy);
    return index < region->count;
}

static bool meet(Span first, Span second)
{
    return first.start < second.end && second.start < first.end;
}

bool region_overlaps(const Region *first, const Region *second)
{
    if (!meet(first->bounds, second->bounds))
        return false;
    Span *left_copy, *right_copy;
    const Span *left = sorted(first, &left_copy), *left_end = left + first->count;
    const Span *right = sorted(second, &right_copy), *right_end = right + second->count;
    while (left < left_end && right < right_end && !meet(*left, *right))
        if (left->end <= right->start)
            left++;
        else
            right++;
    const bool overlap = left < left_end && right < right_end;
    free(left_copy);
    free(right_copy);
    return overlap;
}

bool region_touches(const Region *region, Span span)
{
    for (size_t index = 0; meet(region->bounds, span) && index < region->count; index++)
        if (meet(region->spans[index], span))
            return true;
    return false;
}

// Each step is one-to-one in the sum and in the word, so a change to one word always shows.
static uint64_t absorb(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return sum ^ sum >> 32;
}

uint64_t region_checksum(const Region *region)
{
    typedef uint64_t Word __attribute__((aligned(1), may_alias));
    enum {
        LANES = 4
    };
    uint64_t sums[LANES] = {0};
    for (const Span *span = region->spans; span < region->spans + region->count; span++) {
        const char *at = span->start;
        for (; span->end - at >= (ptrdiff_t)sizeof sums; at += sizeof sums)
            for (int lane = 0; lane < LANES; lane++)
                sums[lane] = absorb(sums[lane], ((const Word *)at)[lane]);
        for (; at < span->end; at++)
            sums[0] = absorb(sums[0], (unsigned char)*at);
    }
    return absorb(absorb(absorb(sums[0], sums[1]), sums[2]), sums[3]);
}

size_t memory_room(const void *start, size_t bytes)
{
    // In steps, since the sanitizer blames the last byte of a range that leaves the address space.
    enum {
        STEP = 1 << 20
    };
    for (size_t done = 0; done < bytes; done += STEP) {
        const char *bad = __asan_region_is_poisoned((char *)start + done,
                                                    bytes - done < STEP ? bytes - done : STEP);
        if (bad)
            return (size_t)(bad - (const char *)start);
    }
    return bytes;
}

const char *region_forbidden(const Region *region)
{
    for (const Span *span = region->spans; span < region->spans + region->count; span++) {
        const char *limit = span->start + memory_room(span->start, span->end - span->start);
        if (limit < span->end)
            return limit;
    }
    return NULL;
}

MemoryState memory_state(const void *address)
{
    size_t scale, offset;
    __asan_get_shadow_mapping(&scale, &offset);
    if (memory_room(address, 1) == 1)
        return MEMORY_USABLE;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the shadow's address is defined by arithmetic
    switch (*(const unsigned char *)(((uintptr_t)address >> scale) + offset)) {
    case SHADOW_POISONED_BY_USER:
        return MEMORY_GUARDED;
    case SHADOW_FREED:
        return MEMORY_FREED;
    case SHADOW_AFTER_RETURN:
    case SHADOW_AFTER_SCOPE:
        return MEMORY_OUT_OF_SCOPE;
    default:
        return MEMORY_OUTSIDE;
    }
}

bool memory_is_gone(const void *address)
{
    const MemoryState state = memory_state(address);
    return state == MEMORY_FREED || state == MEMORY_OUT_OF_SCOPE;
}

static Map labels;

void probe_label(const void *block, const char *name)
{
    map_put(&labels, (uintptr_t)block, (void *)name);
}

void memory_reset(void)
{
    map_clear(&labels);
}

Allocation memory_describe(const void *address)
{
    void *start = NULL;
    Allocation allocation = {.name = "the buffer"};
    char *name = allocation.identifier;
    const char *kind = __asan_locate_address((void *)address, name, sizeof allocation.identifier,
                                             &start, &allocation.size);
    allocation.start = start;
    allocation.declared = strcmp(kind, "stack") == 0 || strcmp(kind, "global") == 0;
    const char *label = start ? map_get(&labels, (uintptr_t)start) : NULL;
    if (label)
        snprintf(allocation.name, sizeof allocation.name, "`%s`", label);
    else if (strcmp(kind, "heap") == 0)
        snprintf(allocation.name, sizeof allocation.name, "the block from malloc");
    else if (name[0] && !strchr("*<.", name[0])) // the compiler's own names for literals
        snprintf(allocation.name, sizeof allocation.name, "`%s`", name);
    return allocation;
}
