#include "kit/lda_judge.h"
#include "lda_sample.h"

JUDGE(weigh_topics)
{
    const Model *model = &draw_corpus(c, 0)->model;
    const int K = model->topic_count, document = 1, word = model->words[model->starts[document]];
    double *weights = new_array(c, double, K);
    for (int k = 0; k < K; k++)
        weights[k] = lda_weight(model, model->by_document[document * K + k],
                                model->by_word[word * K + k], model->totals[k]);
    give_corpus(c, p, LDA_WHOLE_TABLE);
    give_value(c, 0, "document", document);
    give_value(c, 0, "word", word);
    give_value(c, 0, "hold", K >= 100 && param(c, "threads") > 1);
    expect_array(c, 0, "weights", weights, K);
    with_help(c, "every topic needs its weight, also when the threads do not divide K");
}

static bool lacks_overlap(Case *c)
{
    return *given_array(c, int, 0, "hold") && !got_value(c, int, 0, "overlapped");
}

REVIEW(weigh_topics)
{
    const int K = param(c, "topics"), weighed = got_value(c, int, 0, "weighed");
    if (weighed != K) {
        rule_broken(c, NULL, "lda_weight is called %d times for %d topics", weighed, K);
        with_help(c,
                  "`omp parallel` alone has every thread run the whole loop; `for` shares it out");
    } else if (lacks_overlap(c)) {
        rule_broken(c, NULL, "while one thread weighs a topic, no other does");
        with_help(c, "put `#pragma omp parallel for` before the loop");
    }
}

// Traps 1 and 2 are in by_word, and 3 and 4 in totals: see the driver.
static void set_up(Case *c, int p, int trap)
{
    Model *model = &draw_corpus(c, param(c, "sweeps"))->model;
    if (trap) {
        // Under these priors a token takes any topic alike. So the other threads, with over 100
        // tokens, are sure to change the count that the held thread has loaded.
        model->alpha = model->beta = 1e6;
        memset(model->topics, 0, model->starts[model->document_count] * sizeof(int));
        lda_count(model);
    }
    give_corpus(c, p, LDA_WHOLE_TABLE);
    give_value(c, 0, "trapped", trap);
    give_value(c, 0, "hold",
               !trap && param(c, "threads") > 1 && model->document_count >= 20 &&
                   param(c, "sweeps") != LDA_TRIAL_SWEEPS);
}

static void set_up_counts(Case *c, int p)
{
    set_up(c, p, param(c, "sweeps") == LDA_TRIAL_SWEEPS ? 0 : param(c, "trap"));
}

// Of the first few hundred draws, did two have the same value of that name? An address counts only
// if two threads used it in one sweep.
static bool is_repeated(Case *c, const char *name, bool is_address)
{
    const int n = got_count(c, 0, name);
    const long *values = got_array(c, long, 0, name, n);
    const long *thread = got_array(c, long, 0, "thread", n);
    const long *sweep = got_array(c, long, 0, "sweep", n);
    for (int b = 0; b < n; b++)
        for (int a = 0; a < b; a++)
            if (values[a] == values[b] &&
                (!is_address || (sweep[a] == sweep[b] && thread[a] != thread[b])))
                return true;
    return false;
}

static bool require_own_scratch(Case *c)
{
    if (is_repeated(c, "scratch", true)) {
        rule_broken(c, NULL, "two threads draw from the same array of weights");
        with_help(c, "one can overwrite the other's weights just before its draw: declare the "
                     "array inside the parallel region");
        return false;
    }
    if (is_repeated(c, "stream", true))
        rule_broken(c, NULL, "two threads advance the same random stream");
    else if (is_repeated(c, "state", false))
        rule_broken(c, NULL, "two draws use the same random number");
    else
        return true;
    with_help(c, "give each thread a different stream, once a sweep: inside the parallel region, "
                 "declare random = lda_stream(seed, omp_get_thread_num())");
    return false;
}

static bool require_parallel_draws(Case *c)
{
    const Model *model = &((Corpus *)c->memo)->model;
    const long tokens = model->starts[model->document_count], sweeps = param(c, "sweeps");
    const int draws = got_value(c, int, 0, "draws");
    if (draws != tokens * sweeps) {
        rule_broken(c, NULL, "lda_pick is called %d times in %ld sweep%s of %ld tokens", draws,
                    sweeps, sweeps == 1 ? "" : "s", tokens);
        with_help(c, "each token is drawn once, by one thread: inside `omp parallel`, it is "
                     "`omp for` that shares out the documents");
    } else if (lacks_overlap(c)) {
        rule_broken(c, NULL, "while one thread draws a topic, no other can");
        with_help(c, "share the documents among the threads, and hold no lock during a draw");
    } else if (param(c, "threads") == 1 &&
               got_value(c, long, 0, "sum of totals") != sweeps * tokens * (tokens - 1)) {
        wrong_result(c, 0, "the totals given to lda_weight do not count exactly the other tokens");
        with_help(c, "take the token out of the counts, then weigh every topic, then put it back");
    } else {
        return require_own_scratch(c);
    }
    return false;
}

JUDGE(own_scratch)
{
    set_up(c, p, 0);
}

REVIEW(own_scratch)
{
    require_parallel_draws(c);
}

JUDGE(true_counts)
{
    set_up_counts(c, p);
}

REVIEW(true_counts)
{
    const char *help = *given_array(c, int, 0, "trapped")
                           ? "the grader paused one thread between loading a count and storing it, "
                             "and the others' updates were lost: each change to by_word and totals "
                             "must be atomic"
                           : "each token leaves all three tables, and rejoins them after its draw";
    if (require_true_counts(c, p, LDA_WHOLE_TABLE, help) && require_parallel_draws(c))
        require_learning(c);
}

JUDGE(sweep_copies)
{
    set_up_counts(c, p);
}

REVIEW(sweep_copies)
{
    if (!require_parallel_draws(c))
        return;
    if (param(c, "threads") == 1 && got_value(c, int, 0, "touched early")) {
        rule_broken(c, NULL, "the model's own totals have changed before the first draw");
        with_help(c, "sample with the thread's copies; copying a Model copies only its pointers");
    } else if (require_true_counts(c, p, LDA_WHOLE_TABLE,
                                   "add only each thread's changes (its copy, less the counts that "
                                   "it copied), one thread at a time, and only once every thread "
                                   "has finished reading the model's counts")) {
        require_learning(c);
    }
}
