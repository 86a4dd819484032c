#include "table.h"

#include <stdlib.h>

struct table table_create(enum layout layout, int topic_count, int lanes, int rows,
                          const int *most_tokens)
{
    struct table table = {
        .layout = layout, .topic_count = topic_count, .lanes = lanes, .rows = rows};
    if (layout == LAYOUT_DENSE) {
        table.size = (size_t)table.rows * table_round_up(topic_count, lanes);
    } else {
        table.starts = lda_allocate(table.rows, sizeof *table.starts);
        table.size = table_round_up(table.rows, 2 * lanes);
        for (int row = 0; row < table.rows; row++) {
            table.starts[row] = table.size;
            /* A row has no more topics than tokens, so the size is linear in the corpus. */
            const int most = most_tokens[row] < topic_count ? most_tokens[row] : topic_count;
            table.size += 2 * (size_t)table_round_up(most, lanes);
        }
    }
    table.cells = lda_allocate(table.size, sizeof *table.cells);
    return table;
}

static void clear_entries(const struct table *table, int *list, int from, int to)
{
    for (int n = from; n < to; n++) {
        int *entry = table_entry(list, n, table->lanes);
        entry[0] = table->topic_count;
        entry[table->lanes] = 0;
    }
}

static void add_to_list(struct table *table, int row, int topic)
{
    const int lanes = table->lanes, length = table->cells[row] * lanes;
    int *list = table_list(table, row), vacant = length;
    for (int n = length - 1; n >= 0; n--) {
        int *entry = table_entry(list, n, lanes);
        if (entry[0] == topic) {
            entry[lanes]++;
            return;
        }
        vacant = entry[lanes] == 0 ? n : vacant;
    }
    if (vacant == length) {
        clear_entries(table, list, length, length + lanes);
        table->cells[row]++;
    }
    int *entry = table_entry(list, vacant, lanes);
    entry[0] = topic;
    entry[lanes] = 1;
}

void table_add(struct table *table, int row, int topic)
{
    if (table->layout == LAYOUT_DENSE)
        table->cells[(size_t)row * table_round_up(table->topic_count, table->lanes) + topic]++;
    else
        add_to_list(table, row, topic);
}

void table_end_list(struct table *table, int row, int length)
{
    const int padded = table_round_up(length, table->lanes);
    clear_entries(table, table_list(table, row), length, padded);
    table->cells[row] = padded / table->lanes;
}

void table_compact(struct table *table)
{
    const int lanes = table->lanes;
    for (int row = 0; table->layout == LAYOUT_SPARSE && row < table->rows; row++) {
        if (table->cells[row] <= 1)
            continue;
        int *list = table_list(table, row), kept = 0;
        for (int n = 0, length = table->cells[row] * lanes; n < length; n++) {
            const int *from = table_entry(list, n, lanes), count = from[lanes];
            int *to = table_entry(list, kept, lanes);
            to[0] = from[0];
            to[lanes] = count;
            kept += count > 0;
        }
        table_end_list(table, row, kept);
    }
}

void table_free(struct table *table)
{
    free(table->cells);
    free(table->starts);
}
