#include "diagnose/signature.h"

typedef struct {
    const TypeRecord *type;
    uint32_t run;
    uint64_t left; // in that run
} Cursor;

static Cursor cursor_at(const TypeRecord *type, uint32_t run)
{
    return (Cursor){type, run, type->runs == 1 ? UINT64_MAX : type->signature[run].count};
}

static void advance(Cursor *cursor, uint64_t elements)
{
    cursor->left -= elements;
    if (cursor->left == 0)
        *cursor = cursor_at(cursor->type, (cursor->run + 1) % cursor->type->runs);
}

bool signatures_clash(const TypeRecord *sent, const TypeRecord *received, uint64_t bytes,
                      SignatureClash *clash)
{
    if (sent->runs == 0 || received->runs == 0)
        return false;
    Cursor out = cursor_at(sent, 0), in = cursor_at(received, 0);
    // Two repeating sequences that agree for the sum of their periods agree for ever.
    uint64_t steps = 2 * ((uint64_t)sent->runs + received->runs + 1);
    for (clash->element = 0; bytes > 0 && steps > 0; steps--) {
        clash->sent = (Basic)sent->signature[out.run].basic;
        clash->received = (Basic)received->signature[in.run].basic;
        if (clash->sent != clash->received)
            return clash->sent != BASIC_PACKED && clash->received != BASIC_PACKED;
        const uint64_t elements = out.left < in.left ? out.left : in.left;
        if (elements >= bytes / basic_table[clash->sent].size)
            return false;
        bytes -= elements * basic_table[clash->sent].size;
        clash->element += elements;
        advance(&out, elements);
        advance(&in, elements);
    }
    return false;
}
