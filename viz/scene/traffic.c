#include "scene/traffic.h"

#include "model/collective.h"
#include "report/timetable.h"

enum {
    MOST_BLOCKS = 2000000
};

typedef struct {
    Index operation;
    uint64_t bytes; // of this and all before it, once summed
} Entry;

struct Traffic {
    const Model *model;
    GArray **pairs; // of Entry in the sender's order, or NULL
    bool has_collectives;
};

static void add(Traffic *traffic, Index operation, int to, uint64_t bytes)
{
    const Model *model = traffic->model;
    GArray **pair = &traffic->pairs[model->operations[operation].rank * model->size + to];
    if (!*pair)
        *pair = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_append_vals(*pair, &(Entry){operation, bytes}, 1);
}

static void add_transfer(const Transfer *transfer, void *data)
{
    Traffic *traffic = data;
    const Model *model = traffic->model;
    const int from = model->operations[transfer->from].rank;
    const int to = model->operations[transfer->to].rank;
    if (from != to && transfer->sent && transfer->sent->count > 0)
        add(traffic, transfer->from, to, block_bytes(model, from, transfer->sent));
}

static int by_operation(const void *left, const void *right)
{
    const Index first = ((const Entry *)left)->operation,
                second = ((const Entry *)right)->operation;
    return (first > second) - (first < second);
}

static void sum(GArray *pair)
{
    Entry *entries = (Entry *)pair->data;
    for (guint at = 1; at < pair->len; at++)
        if (entries[at].operation < entries[at - 1].operation) {
            g_array_sort(pair, by_operation);
            break;
        }
    for (guint at = 1; at < pair->len; at++)
        entries[at].bytes += entries[at - 1].bytes;
}

Traffic *traffic_new(const Model *model)
{
    uint64_t blocks = 0;
    for (Index index = 0; index < model->collective_count; index++) {
        const uint64_t size = model->comms[model->collectives[index].comm].size;
        blocks += size * size;
    }
    Traffic *traffic = g_new(Traffic, 1);
    *traffic = (Traffic){model, g_new0(GArray *, model->size * model->size), blocks <= MOST_BLOCKS};
    for (Index index = 0; index < model->operation_count; index++) {
        const Operation *operation = &model->operations[index];
        if (operation_is_message(operation))
            add(traffic, index, operation->peer, send_bytes(model, operation));
    }
    for (Index index = 0; index < model->collective_count && traffic->has_collectives; index++)
        collective_each_transfer(model, &model->collectives[index], add_transfer, traffic);
    for (int pair = 0; pair < model->size * model->size; pair++)
        if (traffic->pairs[pair])
            sum(traffic->pairs[pair]);
    return traffic;
}

void traffic_free(Traffic *traffic)
{
    for (int pair = 0; pair < traffic->model->size * traffic->model->size; pair++)
        g_clear_pointer(&traffic->pairs[pair], g_array_unref);
    g_free(traffic->pairs);
    g_free(traffic);
}

bool traffic_has_collectives(const Traffic *traffic)
{
    return traffic->has_collectives;
}

Volume traffic_between(const Traffic *traffic, int from, int to, Index end)
{
    const GArray *pair = traffic->pairs[from * traffic->model->size + to];
    guint low = 0, high = pair ? pair->len : 0;
    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(pair, Entry, middle).operation < end)
            low = middle + 1;
        else
            high = middle;
    }
    return (Volume){low, low > 0 ? g_array_index(pair, Entry, low - 1).bytes : 0};
}
