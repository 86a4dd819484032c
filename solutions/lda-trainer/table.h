/* The word-topic counts n_wk of one vocabulary block, in one array that can be sent as it is. */
#ifndef TABLE_H
#define TABLE_H

#include "blocks.h"

enum layout {
    /* A row of counts for each word, padded to whole vectors. */
    LAYOUT_DENSE,
    /* For each word the number of groups in use; then each word's list of groups. A group is a
     * vector of topics and a vector of their counts. An unused entry has topic K and count 0. */
    LAYOUT_SPARSE,
};

struct table {
    enum layout layout;
    int topic_count, lanes;
    int rows;    /* the same in every block, as is the size */
    size_t size; /* of cells */
    int *cells;
    size_t *starts; /* sparse: where each row's list begins, in every block */
};

/* An empty table. */
struct table table_create(enum layout layout, int topic_count, int lanes,
                          const struct blocks *blocks);

void table_add(struct table *table, int row, int topic);

/* Shortens sparse lists by dropping the topics whose count has fallen to zero. */
void table_compact(struct table *table);

void table_free(struct table *table);

static inline int *table_list(const struct table *table, int row)
{
    return table->cells + table->starts[row];
}

/* Points at a list's nth topic, whose count is `lanes` further on. Lanes are a power of two. */
static inline int *table_entry(int *list, int n, int lanes)
{
    return list + n + (n & -lanes);
}

static inline int table_round_up(int count, int multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

#endif
