#include "kit/judge.h"

#include <float.h>
#include <math.h>

enum {
    SPARE_BYTES = 16
};

static void draw_row(Case *c, double *row, int n, int kept)
{
    // Values that a careless test for zero, or a narrower type, would change.
    const double awkward[] = {-0.0, nan("77"), DBL_TRUE_MIN, -INFINITY};
    const int *places = kept > 0 ? draw_distinct(c, kept, 0, n - 1) : NULL;
    for (int i = 0; i < kept; i++)
        row[places[i]] = i >= 2 && i < 6 ? awkward[i - 2] : draw_double(c, 1, 99);
}

static long smallest_size(long n, long kept)
{
    const long raw = 8 * n, indexed = 4 + 12 * kept, bitmap = (n + 7) / 8 + 8 * kept;
    const long coded = indexed < bitmap ? indexed : bitmap;
    return 1 + (raw < coded ? raw : coded);
}

// The share of zeros goes evenly from `first` percent in the first row to `last` in the last.
JUDGE(matrix)
{
    const int rows = param(c, "rows"), n = param(c, "n");
    const int first = param(c, "first"), last = param(c, "last");
    double *matrix = new_array(c, double, rows *n);
    long budget = SPARE_BYTES;
    for (int row = 0; row < rows; row++) {
        const int zeros = first + (rows > 1 ? (last - first) * row / (rows - 1) : 0);
        const int kept = n * (100 - zeros) / 100;
        draw_row(c, matrix + row * n, n, kept);
        budget += smallest_size(n, kept);
    }
    c->tolerance = BITWISE;
    give_array(c, param(c, "from"), "matrix", matrix, rows * n);
    expect_array(c, param(c, "to"), "matrix", matrix, rows * n);
    with_help(c, "every bit must arrive, and the zeros must be written too. Each row begins in the "
                 "message where the one before ends");
    limit_messages(c, 1);
    with_help(c, "put all the rows in one buffer: on a network, a message's fixed cost is worth "
                 "thousands of bytes");
    limit_bytes(c, budget);
    with_help(c, "give each row its smallest form, and send only the bytes that you used");
}
