// Unit tests of the sampler. Run them with `make test`, or one suite with
// ./unit-tests --filter='draw/*'. None expects a particular draw: they compare how often each
// outcome comes up with how often it should.
#include "lda_gibbs.h"

#include <criterion/criterion.h>
#include <math.h>

// By Hoeffding's inequality, a share of n independent draws misses its chance by more than t with
// a probability below 2 exp(-2 n t^2). Here that is under 1 in 10^10.
#define DRAWS 20000
#define SLACK 0.025

enum {
    K = 3,
    V = 4,
    D = 2,
    TOKENS = 7
};

// Document 0 is the words 0 1 1, and document 1 is 3 1 0 1. Word 2 does not occur.
static Model example(void)
{
    static const int starts[] = {0, 3, TOKENS}, words[] = {0, 1, 1, 3, 1, 0, 1};
    static int topics[TOKENS], by_document[D * K], by_word[V * K], totals[K];
    memcpy(topics, (int[]){0, 0, 0, 1, 2, 1, 0}, sizeof topics);
    Model model = {K, V, 0.5, 0.25, D, starts, words, topics, by_document, by_word, totals};
    lda_count(&model);
    return model;
}

static void check_weights(int document, int word, const double *wanted)
{
    const Model model = example();
    double weights[K] = {0}, total = 0, wanted_total = 0;
    topic_weights(&model, document, word, weights);
    for (int k = 0; k < K; k++) {
        total += weights[k];
        wanted_total += wanted[k];
    }
    for (int k = 0; k < K; k++)
        cr_assert(total > 0 && fabs(weights[k] / total - wanted[k] / wanted_total) < 1e-6,
                  "for document %d and word %d the weights are %.4f %.4f %.4f, but should be (in "
                  "proportion to) %.4f %.4f %.4f",
                  document, word, weights[0], weights[1], weights[2], wanted[0], wanted[1],
                  wanted[2]);
}

Test(weights, follow_the_formula)
{
    check_weights(0, 1, (double[]){3.5 * 3.25 / 5, 0.5 * 0.25 / 3, 0.5 * 1.25 / 2});
    check_weights(1, 0, (double[]){1.5 * 1.25 / 5, 2.5 * 1.25 / 3, 1.5 * 0.25 / 2});
    check_weights(1, 2, (double[]){1.5 * 0.25 / 5, 2.5 * 0.25 / 3, 1.5 * 0.25 / 2});
}

static void check_shares(const int *seen, const double *weights, int count, const char *advice)
{
    double total = 0;
    for (int k = 0; k < count; k++)
        total += weights[k];
    for (int k = 0; k < count; k++) {
        const double share = (double)seen[k] / DRAWS, chance = weights[k] / total;
        cr_assert(fabs(share - chance) <= (chance > 0 ? SLACK : 0),
                  "topic %d comes up in %.1f%% of the draws, but its chance is %.1f%%: %s", k,
                  100 * share, 100 * chance, advice);
    }
}

static void check_draws(const double *weights, int count)
{
    int seen[8] = {0};
    uint64_t random = 1;
    for (int draw = 0; draw < DRAWS; draw++) {
        const int topic = draw_topic(weights, count, &random);
        cr_assert(topic >= 0 && topic < count, "draw_topic returns %d for %d weights", topic,
                  count);
        seen[topic]++;
    }
    check_shares(seen, weights, count, "the weights need not add up to 1");
}

Test(draw, in_proportion_to_the_weights)
{
    check_draws((double[]){1, 6, 3}, 3);
    check_draws((double[]){4e-9, 1e-9, 2e-9, 1e-9}, 4);
    check_draws((double[]){7}, 1);
}

Test(draw, never_a_weight_of_zero)
{
    check_draws((double[]){0, 2, 0, 0, 1, 0}, 6);
}

static void check_table(const char *name, const int *got, const int *right, int count)
{
    for (int i = 0; i < count; i++)
        cr_assert_eq(got[i], right[i],
                     "afterwards %s[%d] is %d, but counting the tokens gives %d: take 1 from the "
                     "old topic and add 1 to the new, in all three tables",
                     name, i, got[i], right[i]);
}

Test(token, keeps_the_counts_true)
{
    Model model = example(), right = model;
    right.by_document = (int[D * K]){0};
    right.by_word = (int[V * K]){0};
    right.totals = (int[K]){0};
    uint64_t random = 2;
    for (int turn = 0; turn < 20 * TOKENS; turn++) {
        const int token = turn % TOKENS;
        resample_token(&model, token < 3 ? 0 : 1, token, &random);
        cr_assert(model.topics[token] >= 0 && model.topics[token] < K,
                  "token %d is given topic %d, of %d", token, model.topics[token], K);
        lda_count(&right);
        check_table("by_document", model.by_document, right.by_document, D * K);
        check_table("by_word", model.by_word, right.by_word, V * K);
        check_table("totals", model.totals, right.totals, K);
    }
}

// Token 3 is the only one of its word. Each draw starts from the example again.
Test(token, draws_from_the_conditional_distribution)
{
    int seen[K] = {0};
    uint64_t random = 3;
    for (int draw = 0; draw < DRAWS; draw++) {
        Model model = example();
        resample_token(&model, 1, 3, &random);
        for (int k = 0; k < K; k++)
            seen[k] += model.topics[3] == k;
    }
    check_shares(seen, (double[]){1.5 * 0.25 / 5, 1.5 * 0.25 / 2, 1.5 * 0.25 / 2}, K,
                 "did the token leave all three counts before the weights were worked out?");
}

// Of two tokens, whichever is drawn last sees the other's final topic. So the chance that they end
// in the same one is known, in any order.
Test(sweep, draws_each_token_given_the_other)
{
    const double together = 1.1 * 0.1 / 1.2, apart = 0.1 * 0.1 / 0.2;
    const double chance = together / (together + apart);
    int same = 0;
    uint64_t random = 4;
    for (int draw = 0; draw < DRAWS; draw++) {
        int starts[] = {0, 2}, words[] = {0, 1}, topics[] = {0, 1}, counts[2 + 4 + 2];
        Model model = {2, 2, 0.1, 0.1, 1, starts, words, topics, counts, counts + 2, counts + 6};
        lda_count(&model);
        sweep(&model, &random);
        same += topics[0] == topics[1];
    }
    cr_assert(fabs((double)same / DRAWS - chance) <= SLACK,
              "a document's two tokens share a topic after %.1f%% of the sweeps, but the chance is "
              "%.1f%%: resample each in turn",
              100.0 * same / DRAWS, 100 * chance);
}

// Under huge priors a token moves 2 times in 3. It stays put 40 times running once in 10^19.
Test(sweep, reaches_every_token)
{
    uint64_t random = 5;
    for (int token = 0; token < TOKENS; token++) {
        int moves = 0;
        for (int turn = 0; turn < 40; turn++) {
            Model model = example();
            model.alpha = model.beta = 1e6;
            const int before = model.topics[token];
            sweep(&model, &random);
            moves += model.topics[token] != before;
        }
        cr_assert(moves > 0, "token %d of %d never changes its topic", token, TOKENS);
    }
}
