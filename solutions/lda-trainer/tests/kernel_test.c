/* Every kernel that this machine runs, in both layouts, against the true posterior. */
#include "command.h"
#include "job.h"
#include "kernel_wide.h"
#include "ring.h"
#include "sampler.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    SAMPLES = 30000,
    SWEEPS_APART = 4,
    WORDS = 3,
    MOST = 70000
};

static int starts[8], words[MOST], topics[MOST];
static struct lda_shard shard;

static void start(void)
{
    command_configure_mpi();
    job_start(NULL, NULL);
    shard = (struct lda_shard){.comm = MPI_COMM_SELF,
                               .word_count = WORDS,
                               .alpha = 0.7,
                               .beta = 0.4,
                               .seed = 1,
                               .starts = starts,
                               .words = words,
                               .topics = topics};
}

TestSuite(kernel, .init = start, .fini = job_finish);

/* A letter is a word. */
static void add_document(const char *letters)
{
    int end = starts[shard.document_count];
    for (; *letters; letters++)
        words[end++] = *letters - 'a';
    starts[++shard.document_count] = end;
}

/* A trained model in which topics differ, so that a draw from the wrong lane shows. */
static void add_fixed_document(int tokens)
{
    uint64_t random = 5;
    for (int i = 0; i < tokens; i++) {
        topics[i] = (int)(pow(lda_random_uniform(&random), 1.5) * shard.topic_count);
        words[i] = lda_random_bits(&random) % 3 ? topics[i] % WORDS : i % WORDS;
    }
    shard.first_sampled = shard.document_count = 1;
    starts[1] = tokens;
}

/* Adds the sampled tokens to the urns one by one, and multiplies their probabilities. A state
 * has a digit, in base K, for each token. */
static double weigh_state(int state, const int *fixed_counts)
{
    const int first = starts[shard.first_sampled], topic_count = shard.topic_count;
    double weight = 1;
    int chosen[8];
    for (int d = shard.first_sampled; d < shard.document_count; d++)
        for (int i = starts[d]; i < starts[d + 1]; i++, state /= topic_count) {
            const int k = chosen[i - first] = state % topic_count;
            int in_document = 0, of_word = fixed_counts[k * WORDS + words[i]], total = 0;
            for (int word = 0; word < WORDS; word++)
                total += fixed_counts[k * WORDS + word];
            for (int j = first; j < i; j++) {
                const bool same = chosen[j - first] == k;
                in_document += same && j >= starts[d];
                of_word += same && words[j] == words[i];
                total += same;
            }
            weight *=
                (in_document + shard.alpha) * (of_word + shard.beta) / (total + WORDS * shard.beta);
        }
    return weight;
}

/* Pearson's statistic, in standard deviations above its mean. Rare states are pooled. */
static double misfit(const int *seen, int states)
{
    int *fixed_counts = lda_allocate(shard.topic_count, WORDS * sizeof(int));
    for (int i = 0; i < starts[shard.first_sampled]; i++)
        fixed_counts[topics[i] * WORDS + words[i]]++;
    double total = 0, statistic = 0, expected = 0;
    for (int state = 0; state < states; state++)
        total += weigh_state(state, fixed_counts);
    int cells = 0, observed = 0;
    for (int state = 0; state < states; state++) {
        expected += SAMPLES * weigh_state(state, fixed_counts) / total;
        observed += seen[state];
        if (expected < 10)
            continue;
        statistic += pow(observed - expected, 2) / expected;
        cells++;
        expected = observed = 0;
    }
    free(fixed_counts);
    return (statistic - cells) / sqrt(2 * cells);
}

static void check_posterior(const struct kernel *kernel, enum layout layout)
{
    const int first = starts[shard.first_sampled], end = starts[shard.document_count];
    const int states = (int)lround(pow(shard.topic_count, end - first));
    g_autofree int *seen = g_new0(int, states);
    struct lda_sampler *sampler = sampler_create(&shard, kernel, layout);
    for (int sample = 0; sample < SAMPLES; sample++) {
        for (int sweep = 0; sweep < SWEEPS_APART; sweep++)
            lda_sampler_sweep(sampler);
        int state = 0;
        for (int i = end - 1; i >= first; i--)
            state = state * shard.topic_count + topics[i];
        seen[state]++;
    }
    lda_sampler_destroy(sampler);
    const double deviations = misfit(seen, states);
    cr_expect_lt(deviations, 5, "%s, layout %d: %.1f deviations", kernel->name, layout, deviations);
}

static void for_each_kernel(void (*check)(const struct kernel *kernel, enum layout layout))
{
    const struct kernel *const kernels[] = {&kernel_portable, &kernel_wide,
#ifdef __x86_64__
                                            &kernel_avx2, &kernel_avx512
#endif
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++)
        if (kernels[i]->runs_here()) {
            check(kernels[i], LAYOUT_DENSE);
            check(kernels[i], LAYOUT_SPARSE);
        }
}

Test(kernel, samples_the_posterior_of_a_whole_corpus)
{
    shard.topic_count = 3;
    add_document("aab");
    add_document("");
    add_document("bc");
    add_document("a");
    for_each_kernel(check_posterior);
}

Test(kernel, samples_the_posterior_of_tokens_that_share_only_the_totals)
{
    shard.topic_count = 19;
    add_fixed_document(400);
    add_document("a");
    add_document("b");
    for_each_kernel(check_posterior);
}

Test(kernel, samples_the_posterior_when_a_row_is_several_vectors)
{
    shard.topic_count = 37;
    add_fixed_document(200);
    add_document("aa");
    for_each_kernel(check_posterior);
}

Test(kernel, samples_the_posterior_of_hundreds_of_topics)
{
    shard.topic_count = 544; /* whole vectors at every width, so no lane is spare */
    add_fixed_document(700);
    add_document("c");
    for_each_kernel(check_posterior);
}

/* Too many states to list, but with one word the posterior is a Polya urn's: the chance that a
 * topic is unused is known, and all topics are alike. */
static void check_many_topics_in_a_document(const struct kernel *kernel, enum layout layout)
{
    enum {
        SWEEPS = 8000,
        MOST_TOPICS = 64
    };
    const int length = starts[1], topic_count = shard.topic_count;
    double unused = 1, used_seen = 0, shares[MOST_TOPICS] = {0};
    for (int i = 0; i < length; i++)
        unused *= ((topic_count - 1) * shard.alpha + i) / (topic_count * shard.alpha + i);
    struct lda_sampler *sampler = sampler_create(&shard, kernel, layout);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        lda_sampler_sweep(sampler);
        int counts[MOST_TOPICS] = {0};
        for (int i = 0; i < length; i++) {
            used_seen += counts[topics[i]]++ == 0;
            shares[topics[i]] += (double)topic_count / length / SWEEPS;
        }
    }
    lda_sampler_destroy(sampler);
    cr_expect_float_eq(used_seen / SWEEPS, topic_count * (1 - unused), 0.2, "%s, layout %d",
                       kernel->name, layout);
    for (int k = 0; k < topic_count; k++)
        cr_expect_float_eq(shares[k], 1, 0.15, "%s, layout %d, topic %d", kernel->name, layout, k);
}

Test(kernel, samples_the_posterior_when_a_list_is_several_vectors)
{
    shard.topic_count = 50;
    shard.word_count = shard.document_count = 1;
    starts[1] = 70;
    for_each_kernel(check_many_topics_in_a_document);
}

/* With one word, a document is a Polya urn, and a sweep barely changes its shares. A count that
 * wrapped at 65,536 would hand thousands of tokens to the small topic. */
static void check_long_document(const struct kernel *kernel, enum layout layout)
{
    for (int i = 0; i < MOST; i++)
        topics[i] = i % 35 == 0;
    struct lda_sampler *sampler = sampler_create(&shard, kernel, layout);
    lda_sampler_sweep(sampler);
    lda_sampler_destroy(sampler);
    int small = 0, moved = 0;
    for (int i = 0; i < MOST; i++) {
        small += topics[i];
        moved += topics[i] != (i % 35 == 0);
    }
    cr_expect(abs(small - MOST / 35) < 400 && moved > 3000, "%s, layout %d: %d, %d moved",
              kernel->name, layout, small, moved);
}

Test(kernel, counts_past_65535)
{
    shard.topic_count = 2;
    shard.word_count = shard.document_count = 1;
    starts[1] = MOST;
    for_each_kernel(check_long_document);
}

Test(kernel, the_ring_keeps_counts_of_every_width)
{
    struct ring ring = ring_create(MPI_COMM_SELF);
    const int largest[] = {255, 256, 65535, 65536, INT32_MAX};
    for (size_t n = 0; n < G_N_ELEMENTS(largest); n++) {
        for (int i = 0; i < MOST; i++)
            words[i] = topics[i] = i % 40000 == 7 ? largest[n] : i % 200;
        ring_turn(&ring, words, MOST);
        cr_expect_arr_eq(words, topics, sizeof words);
    }
    ring_free(&ring);
}
