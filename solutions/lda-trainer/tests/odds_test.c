/* The LDA labs fail an answer whose training run leaves fixed bounds. This plays that run without
 * MPI, as each lab's algorithm would, to see that a right answer stays far inside them.
 * LDA_RUNS=30000 makes it a measurement; --verbose prints the figures. */
#include "kit/blocks.h"
#include "lda_corpus.h"
#include "lda_sample.h"

#include <criterion/criterion.h>

enum {
    MOST_WORKERS = 4,
    LEAST_DEVIATIONS = 6 /* a normal variable strays so far once in 10^9 */
};

/* Each worker samples against its own copy of the totals and, unless the words go round a ring,
 * of the word counts. One worker is the serial sampler. */
static void sweep(Model *whole, int workers, bool ring, uint64_t *random)
{
    const Shape shape = LDA_TRIAL_SHAPE;
    const int D = shape.documents, V = shape.words, K = shape.topics;
    const int steps = ring ? workers : 1, rows = (V + steps - 1) / steps;
    int totals[MOST_WORKERS][K], copy[V * K], starts[D + 1];
    memset(starts, 0, sizeof starts);
    for (int step = 0; step < steps; step++)
        for (int worker = 0; worker < workers; worker++) {
            Model share = lda_share(whole, kit_block_start(D, workers, worker),
                                    kit_block_start(D, workers, worker + 1), starts);
            share.totals =
                step ? totals[worker] : memcpy(totals[worker], whole->totals, sizeof *totals);
            int *table = ring ? whole->by_word : memcpy(copy, whole->by_word, sizeof copy);
            const int first = (worker - step + steps) % steps * rows;
            lda_sample_rows(&share, first, rows, table + first * K, random);
        }
    lda_count(whole);
}

struct spread {
    double sum, squares, lowest, highest;
};

static void note(struct spread *spread, double value)
{
    *spread = (struct spread){spread->sum + value, spread->squares + value * value,
                              fmin(spread->lowest, value), fmax(spread->highest, value)};
}

static void expect_inside(const char *name, struct spread spread, int runs, double low, double high)
{
    const double mean = spread.sum / runs, deviation = sqrt(spread.squares / runs - mean * mean);
    const double margin = fmin(mean - low, high - mean) / deviation;
    cr_log_info("%s: %.3f to %.3f in %d runs, mean %.3f, %.1f deviations from a bound", name,
                spread.lowest, spread.highest, runs, mean, margin);
    cr_expect(spread.lowest >= low && spread.highest <= high && margin >= LEAST_DEVIATIONS,
              "%s: %f to %f, %f deviations from a bound", name, spread.lowest, spread.highest,
              margin);
}

static void play(int workers, bool ring)
{
    const char *wanted = getenv("LDA_RUNS");
    const int runs = wanted ? (int)strtol(wanted, NULL, 10) : 100;
    int room[lda_room(LDA_TRIAL_SHAPE)];
    struct spread recovery = {0, 0, INFINITY, -INFINITY}, gap = recovery;
    uint64_t random = workers;
    for (int run = 0; run < runs; run++) {
        Corpus corpus = lda_plant(LDA_TRIAL_SHAPE, lda_random_bits(&random), room);
        cr_assert_lt(lda_recovery(&corpus), LDA_LEAST_RECOVERY, "doing nothing would pass");
        for (int done = 0; done < LDA_TRIAL_SWEEPS; done++)
            sweep(&corpus.model, workers, ring, &random);
        note(&recovery, lda_recovery(&corpus));
        note(&gap, lda_gap(&corpus));
    }
    expect_inside("recovery", recovery, runs, LDA_LEAST_RECOVERY, INFINITY);
    expect_inside("likelihood gap", gap, runs, LDA_LOWEST_GAP, LDA_HIGHEST_GAP);
}

Test(odds, a_serial_sampler_passes)
{
    play(1, false);
}

Test(odds, merged_copies_pass)
{
    play(4, false);
}

Test(odds, a_ring_passes)
{
    play(3, true);
}
