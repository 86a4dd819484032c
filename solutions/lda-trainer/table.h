/* Topic counts, with a row for each word of a block or for each document of a rank, in one array
 * that can be sent as it is. */
#ifndef TABLE_H
#define TABLE_H

#include "lda.h"

enum layout {
    /* Every count of each row, padded to whole vectors. */
    LAYOUT_DENSE,
    /* For each row the number of groups in use; then each row's list of groups. A group is a
     * vector of topics and a vector of their counts. An unused entry has topic K and count 0. */
    LAYOUT_SPARSE,
};

struct table {
    enum layout layout;
    int topic_count, lanes;
    int rows;
    size_t size; /* of cells */
    int *cells;
    size_t *starts; /* sparse: where each row's list begins */
};

/* An empty table, in which a row will count no more than most_tokens[row] tokens. */
struct table table_create(enum layout layout, int topic_count, int lanes, int rows,
                          const int *most_tokens);

void table_add(struct table *table, int row, int topic);

/* Makes a sparse row its first `length` entries. */
void table_end_list(struct table *table, int row, int length);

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
