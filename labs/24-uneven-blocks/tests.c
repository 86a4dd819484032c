// Unit tests of the arithmetic. Run them with `make test`, or one suite with
// ./unit-tests --filter='blocks/*'. Each suite tries an example, and then every small size.
#include "uneven_blocks.h"

#include <criterion/criterion.h>

enum {
    MOST_ITEMS = 30,
    MOST_RANKS = 7,
    WIDEST = 4,
};

// Stops the test unless function(arguments) is `wanted`, and says what it was.
#define CHECK(wanted, function, format, ...)                                                      \
    cr_assert_eq(function(__VA_ARGS__), wanted, #function "(" format ") is %d, but should be %d", \
                 __VA_ARGS__, function(__VA_ARGS__), wanted)
#define CHECK_BLOCK(wanted, function, ...) \
    CHECK(wanted, function, "n=%d, p=%d, rank=%d", __VA_ARGS__)
#define CHECK_OWNER(wanted, ...) CHECK(wanted, block_owner, "i=%d, n=%d, p=%d", __VA_ARGS__)
#define CHECK_ITEM(wanted, function, ...) \
    CHECK(wanted, function, "i=%d, width=%d, p=%d", __VA_ARGS__)
#define CHECK_SHARE(wanted, ...) \
    CHECK(wanted, cyclic_count, "n=%d, width=%d, p=%d, rank=%d", __VA_ARGS__)

Test(blocks, eleven_items_on_three_ranks)
{
    const int counts[] = {4, 4, 3}, starts[] = {0, 4, 8};
    const int owners[] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2};
    for (int rank = 0; rank < 3; rank++) {
        CHECK_BLOCK(counts[rank], block_count, 11, 3, rank);
        CHECK_BLOCK(starts[rank], block_start, 11, 3, rank);
    }
    for (int i = 0; i < 11; i++)
        CHECK_OWNER(owners[i], i, 11, 3);
}

// Handing out items one at a time gives the fair sizes, with the longer ones first.
static void check_blocks(int n, int p)
{
    int counts[MOST_RANKS] = {0};
    for (int i = 0; i < n; i++)
        counts[i % p]++;
    for (int rank = 0, start = 0; rank < p; start += counts[rank++]) {
        CHECK_BLOCK(counts[rank], block_count, n, p, rank);
        CHECK_BLOCK(start, block_start, n, p, rank);
        for (int i = start; i < start + counts[rank]; i++)
            CHECK_OWNER(rank, i, n, p);
    }
}

Test(blocks, every_small_size)
{
    for (int n = 0; n <= MOST_ITEMS; n++)
        for (int p = 1; p <= MOST_RANKS; p++)
            check_blocks(n, p);
}

Test(cyclic, eleven_items_in_pairs)
{
    const int owners[] = {0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2};
    const int places[] = {0, 1, 0, 1, 0, 1, 2, 3, 2, 3, 2};
    const int counts[] = {4, 4, 3};
    for (int i = 0; i < 11; i++) {
        CHECK_ITEM(owners[i], cyclic_owner, i, 2, 3);
        CHECK_ITEM(places[i], cyclic_place, i, 2, 3);
    }
    for (int rank = 0; rank < 3; rank++)
        CHECK_SHARE(counts[rank], 11, 2, 3, rank);
}

// Deals the items as a person would, and compares after each one.
static void check_deal(int width, int p)
{
    int held[MOST_RANKS] = {0}, turn = 0;
    for (int i = 0; i <= MOST_ITEMS; i++) {
        for (int rank = 0; rank < p; rank++)
            CHECK_SHARE(held[rank], i, width, p, rank);
        CHECK_ITEM(turn, cyclic_owner, i, width, p);
        CHECK_ITEM(held[turn], cyclic_place, i, width, p);
        if (++held[turn] % width == 0)
            turn = (turn + 1) % p;
    }
}

Test(cyclic, every_small_size)
{
    for (int width = 1; width <= WIDEST; width++)
        for (int p = 1; p <= MOST_RANKS; p++)
            check_deal(width, p);
}
