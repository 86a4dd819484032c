// Unit tests of the encoders and decoders. Run them with `make test`, or one suite with
// ./unit-tests --filter='bitmap/*'. Each suite checks an example, and then many round trips.
#include "sparse_messages.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST = 70,
    JUNK = 0xAB, // what a buffer holds beforehand
};

typedef enum {
    INDEXED,
    BITMAP,
    CHOSEN,
} Coder;

static const char *const names[] = {"indexed", "bitmap", "row"};

static size_t encode(Coder coder, const double *row, int n, unsigned char *out)
{
    if (coder == CHOSEN)
        return encode_row(row, n, out);
    return coder == INDEXED ? encode_indexed(row, n, out) : encode_bitmap(row, n, out);
}

static size_t decode(Coder coder, const unsigned char *in, int n, double *row)
{
    if (coder == CHOSEN)
        return decode_row(in, n, row);
    return coder == INDEXED ? decode_indexed(in, n, row) : decode_bitmap(in, n, row);
}

// For a row of n that has `kept` non-zeros.
static size_t size_of(Coder coder, int n, int kept)
{
    const int raw = 8 * n, indexed = 4 + 12 * kept, bitmap = (n + 7) / 8 + 8 * kept;
    if (coder == CHOSEN)
        return 1 + (size_t)fmin(raw, fmin(indexed, bitmap));
    return coder == INDEXED ? indexed : bitmap;
}

static unsigned long long bits_at(const void *place)
{
    uint64_t bits;
    memcpy(&bits, place, sizeof bits);
    return bits;
}

static int32_t int_at(const unsigned char *place)
{
    int32_t number;
    memcpy(&number, place, sizeof number);
    return number;
}

// Encodes and decodes a row that has `kept` non-zeros. Returns its bytes, until the next call.
static const unsigned char *round_trip(Coder coder, const double *row, int n, int kept)
{
    static unsigned char bytes[16 * LONGEST];
    memset(bytes, JUNK, sizeof bytes);
    const size_t size = size_of(coder, n, kept), written = encode(coder, row, n, bytes);
    cr_assert_eq(written, size,
                 "encode_%s returns %zu for n=%d with %d non-zeros, but should return %zu. "
                 "A value is zero only if all its bits are",
                 names[coder], written, n, kept, size);
    size_t end = sizeof bytes;
    while (end > size && bytes[end - 1] == JUNK)
        end--;
    cr_assert_eq(end, size, "encode_%s writes %zu bytes, but needs only %zu", names[coder], end,
                 size);

    double copy[LONGEST];
    memset(copy, JUNK, sizeof copy);
    const size_t taken = decode(coder, bytes, n, copy);
    for (int i = 0; i < n; i++)
        cr_assert_eq(bits_at(&copy[i]), bits_at(&row[i]),
                     "decode_%s leaves row[%d] as %g (bits %llx), but it was %g (bits %llx)",
                     names[coder], i, copy[i], bits_at(&copy[i]), row[i], bits_at(&row[i]));
    cr_assert_eq(taken, size, "decode_%s returns %zu, but the row takes %zu bytes", names[coder],
                 taken, size);
    return bytes;
}

// Every length, from no non-zeros to nothing else. Stepping by a prime scatters them.
static void try_every_row(Coder coder)
{
    for (int n = 0; n <= LONGEST; n++) {
        double row[LONGEST] = {0};
        round_trip(coder, row, n, 0);
        for (int kept = 1; kept <= n; kept++) {
            row[kept * 101 % n] = kept / 3.0;
            round_trip(coder, row, n, kept);
        }
    }
}

static void try_awkward_values(Coder coder)
{
    round_trip(coder, (double[]){0, -0.0, 0}, 3, 1);
    round_trip(coder, (double[]){nan("77"), 0, -NAN}, 3, 2);
    round_trip(coder, (double[]){0, DBL_TRUE_MIN, -INFINITY, 0, -1}, 5, 3);
}

static const double example[10] = {0, 2.5, 0, 0, 0, 0, 0, 0, 0, -7};

Test(indexed, an_example_has_its_count_and_then_pairs)
{
    const unsigned char *bytes = round_trip(INDEXED, example, 10, 2);
    cr_assert_eq(int_at(bytes), 2, "the count is %d, but should be 2", int_at(bytes));
    cr_assert(int_at(bytes + 4) == 1 && bits_at(bytes + 8) == bits_at(&example[1]),
              "the first pair should be the index 1 and the value 2.5");
    cr_assert(int_at(bytes + 16) == 9 && bits_at(bytes + 20) == bits_at(&example[9]),
              "the second pair should be the index 9 and the value -7");
}

Test(indexed, every_row_comes_back)
{
    try_every_row(INDEXED);
}

Test(indexed, negative_zero_and_nan_keep_their_bits)
{
    try_awkward_values(INDEXED);
}

Test(bitmap, an_example_has_its_map_and_then_values)
{
    const unsigned char *bytes = round_trip(BITMAP, example, 10, 2);
    cr_assert(bytes[0] == 0x02 && bytes[1] == 0x02,
              "the map for elements 1 and 9 is %02x %02x, but should be 02 02", bytes[0], bytes[1]);
    cr_assert(bits_at(bytes + 2) == bits_at(&example[1]) &&
                  bits_at(bytes + 10) == bits_at(&example[9]),
              "the values after the map should be 2.5 and -7");
}

Test(bitmap, every_row_comes_back)
{
    try_every_row(BITMAP);
}

Test(bitmap, negative_zero_and_nan_keep_their_bits)
{
    try_awkward_values(BITMAP);
}

Test(choose, a_row_begins_with_its_form)
{
    cr_assert_eq(round_trip(CHOSEN, (double[]){1, 2, 3}, 3, 3)[0], FORM_RAW,
                 "a row with no zeros should begin with FORM_RAW");
    cr_assert_eq(round_trip(CHOSEN, example, 10, 2)[0], FORM_BITMAP,
                 "a row of 10 with 2 non-zeros should begin with FORM_BITMAP");
    cr_assert_eq(round_trip(CHOSEN, (double[LONGEST]){0}, LONGEST, 0)[0], FORM_INDEXED,
                 "a long row of zeros should begin with FORM_INDEXED");
}

Test(choose, every_row_takes_its_smallest_form)
{
    try_every_row(CHOSEN);
}

Test(choose, negative_zero_and_nan_keep_their_bits)
{
    try_awkward_values(CHOSEN);
}
