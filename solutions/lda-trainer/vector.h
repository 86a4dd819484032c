/* Vectors of LANES numbers, and a weighted draw on them. The including file defines LANES, and
 * TARGET, the attribute that names its instruction set. */
#ifndef VECTOR_H
#define VECTOR_H

#include "lda.h"

#define INLINE static inline __attribute__((always_inline)) TARGET

typedef float floats __attribute__((vector_size(4 * LANES), may_alias));
typedef int32_t ints __attribute__((vector_size(4 * LANES), may_alias));

#if LANES == 4
#define EACH_LANE(f, x) f(0, x), f(1, x), f(2, x), f(3, x)
#elif LANES == 8
#define EACH_LANE(f, x) f(0, x), f(1, x), f(2, x), f(3, x), f(4, x), f(5, x), f(6, x), f(7, x)
#else
#define EACH_LANE(f, x)                                                                       \
    f(0, x), f(1, x), f(2, x), f(3, x), f(4, x), f(5, x), f(6, x), f(7, x), f(8, x), f(9, x), \
        f(10, x), f(11, x), f(12, x), f(13, x), f(14, x), f(15, x)
#endif

/* Lane i of the result is lane source(i, x) of the vector. */
#ifdef __clang__
#define SHUFFLE(vector, source, x) __builtin_shufflevector(vector, vector, EACH_LANE(source, x))
#else
#define SHUFFLE(vector, source, x) __builtin_shuffle(vector, (ints){EACH_LANE(source, x)})
#endif

#define LANE_NUMBER(i, x) (i)
#define PARTNER(i, bit) ((i) ^ (bit))
#define LOOK_UP(i, array) array[indices[i]]
#define NTH(i, source) (float)FIRST source[(i)*SECOND source]
#define FIRST(a, b) (a)
#define SECOND(a, b) (b)

/* The vector of array[0], array[step], array[2 * step] and so on. */
#define VECTOR_FROM(array, step) ((floats){EACH_LANE(NTH, (array, step))})

INLINE floats vector_to_floats(ints vector)
{
    return __builtin_convertvector(vector, floats);
}

INLINE floats vector_keep(floats vector, ints mask)
{
    return (floats)((ints)vector & mask);
}

INLINE floats vector_gather(const float *array, const int *indices)
{
    return (floats){EACH_LANE(LOOK_UP, array)};
}

INLINE int vector_sum(ints vector)
{
#if LANES > 8
    vector += SHUFFLE(vector, PARTNER, 8);
#endif
#if LANES > 4
    vector += SHUFFLE(vector, PARTNER, 4);
#endif
    vector += SHUFFLE(vector, PARTNER, 2);
    vector += SHUFFLE(vector, PARTNER, 1);
    return vector[0];
}

INLINE ints vector_larger(ints a, ints b)
{
    for (int i = 0; i < LANES; i++)
        a[i] = a[i] > b[i] ? a[i] : b[i];
    return a;
}

INLINE int vector_largest(ints vector)
{
#if LANES > 8
    vector = vector_larger(vector, SHUFFLE(vector, PARTNER, 8));
#endif
#if LANES > 4
    vector = vector_larger(vector, SHUFFLE(vector, PARTNER, 4));
#endif
    vector = vector_larger(vector, SHUFFLE(vector, PARTNER, 2));
    return vector_larger(vector, SHUFFLE(vector, PARTNER, 1))[0];
}

struct scan {
    floats before; /* the sum of the lanes below this one */
    floats total;  /* the sum of all lanes, in every lane */
};

INLINE void scan_merge(struct scan *scan, floats partner, int bit)
{
    const ints lanes = {EACH_LANE(LANE_NUMBER, 0)};
    scan->before += vector_keep(partner, (lanes & bit) != 0);
    scan->total += partner;
}

/* The hypercube prefix sum, as MPI_Exscan might do it, with lanes for ranks. */
INLINE struct scan vector_scan(floats vector)
{
    struct scan scan = {.before = -(floats){0}, .total = vector}; /* adding to -0 costs nothing */
    scan_merge(&scan, SHUFFLE(scan.total, PARTNER, 1), 1);
    scan_merge(&scan, SHUFFLE(scan.total, PARTNER, 2), 2);
#if LANES > 4
    scan_merge(&scan, SHUFFLE(scan.total, PARTNER, 4), 4);
#endif
#if LANES > 8
    scan_merge(&scan, SHUFFLE(scan.total, PARTNER, 8), 8);
#endif
    return scan;
}

enum {
    VECTOR_MOST_SEARCHES = 4
};

/* Finds the weight on which a target falls, without a branch. Several searches may run side by
 * side, with their sums interleaved.
 *
 * sums[j] is the lane-wise sum of weight vectors 0 to j. Think of the weights as laid end to end,
 * all of lane 0 first; `rest` is the target less the lanes before. Lanes that the target passes
 * count 1 each, and the lane where it stops counts LANES for each weight passed, so the sum is
 * the weight's index. Rounding can, very rarely, give any index: the caller checks the range. */
INLINE void vector_search(const floats *sums, int count, int searches, const floats *rests,
                          int *indices)
{
    ints passed[VECTOR_MOST_SEARCHES] = {0};
    for (int j = 0; j < count - 1; j++, sums += searches)
        for (int i = 0; i < searches; i++)
            passed[i] -= sums[i] <= rests[i];
    for (int i = 0; i < searches; i++) {
        const ints whole = sums[i] <= rests[i];
        indices[i] = vector_sum(((passed[i] * LANES) & ~whole) - whole);
    }
}

/* A number in [0, 1) from the lowest 24 bits, which are all that a float holds. */
INLINE float vector_uniform(uint64_t bits)
{
    return (float)(int)(bits & 0xffffff) * 0x1p-24F;
}

INLINE int vector_draw(const floats *sums, int count, uint64_t *random)
{
    const struct scan scan = vector_scan(sums[count - 1]);
    const floats rest = scan.total * vector_uniform(lda_random_bits(random)) - scan.before;
    int index;
    vector_search(sums, count, 1, &rest, &index);
    return index;
}

#endif
