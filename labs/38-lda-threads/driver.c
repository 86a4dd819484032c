#include "kit/interleave.h"

#include "kit/lda_driver.h"
#include "lda_threads.h"

#include <omp.h>

enum {
    NOTED_DRAWS = 512
};

// What the student's threads have been seen to do.
static struct {
    bool watching_weights, holding;
    atomic_int weights, draws;
    atomic_long sum_of_totals;
    int sweep, overlapped, touched_early;
    const int *totals;
    int total_count, tokens;
    struct {
        long thread[NOTED_DRAWS], sweep[NOTED_DRAWS], scratch[NOTED_DRAWS];
        long stream[NOTED_DRAWS], state[NOTED_DRAWS];
    } noted;
} seen;

// The first to arrive waits for the others, and notes whether any got as far.
static void meet(atomic_int *arrivals, int earlier)
{
    if (earlier == 0 && seen.holding) {
        interleave_hold();
        seen.overlapped = *arrivals > 1;
    }
}

void lda_saw_weight(int total)
{
    seen.sum_of_totals += total;
    const int earlier = seen.weights++;
    if (seen.watching_weights)
        meet(&seen.weights, earlier);
}

void lda_saw_pick(const double *weights, const uint64_t *random)
{
    const int draw = seen.draws++;
    if (draw < NOTED_DRAWS) {
        seen.noted.thread[draw] = omp_get_thread_num();
        seen.noted.sweep[draw] = seen.sweep;
        seen.noted.scratch[draw] = (long)weights;
        seen.noted.stream[draw] = (long)random;
        seen.noted.state[draw] = (long)*random;
    }
    int counted = 0;
    for (int k = 0; draw == 0 && k < seen.total_count; k++)
        counted += seen.totals[k];
    if (draw == 0)
        seen.touched_early = counted != seen.tokens;
    meet(&seen.draws, draw);
}

static void start_watching(const Model *model)
{
    omp_set_dynamic(0);
    omp_set_num_threads(in_int("threads"));
    seen.holding = in_int("hold");
    seen.totals = model->totals;
    seen.total_count = model->topic_count;
    seen.tokens = model->starts[model->document_count];
}

TASK(weigh_topics)
{
    const Model model = in_model();
    start_watching(&model);
    seen.watching_weights = true;
    weigh_topics(&model, in_int("document"), in_int("word"),
                 out_array(double, "weights", model.topic_count));
    put_value("weighed", (int)seen.weights);
    put_value("overlapped", seen.overlapped);
}

static void run_sweeps(void sweep(Model *, uint64_t), Model *model)
{
    start_watching(model);
    for (seen.sweep = 0; seen.sweep < in_int("sweeps"); seen.sweep++)
        sweep(model, lda_stream(in_seed(), seen.sweep));
    const int noted = seen.draws < NOTED_DRAWS ? seen.draws : NOTED_DRAWS;
    put_value("draws", (int)seen.draws);
    put_value("overlapped", seen.overlapped);
    put_value("touched early", seen.touched_early);
    put_value("sum of totals", (long)seen.sum_of_totals);
    put_array("thread", seen.noted.thread, noted);
    put_array("sweep", seen.noted.sweep, noted);
    put_array("scratch", seen.noted.scratch, noted);
    put_array("stream", seen.noted.stream, noted);
    put_array("state", seen.noted.state, noted);
}

// In a trap, all tokens have one word and start in topic 0. So the first write to the head of a
// table takes a token out, and the first to the rest puts one in.
static void drive(void sweep(Model *, uint64_t))
{
    Model model = in_model();
    const int trap = in_int("trapped");
    int **table = trap <= 2 ? &model.by_word : &model.totals, *original = *table;
    const size_t size = model.topic_count * sizeof(int);
    if (trap)
        *table = interleave_trap_copy(original, size, sizeof(int), trap % 2);
    run_sweeps(sweep, &model);
    if (trap)
        interleave_release(original, *table, size, sizeof(int));
}

// Named in a wrapper, as a missing function may be called but not pointed to.
static void shared(Model *model, uint64_t seed)
{
    sweep_shared(model, seed);
}

static void copies(Model *model, uint64_t seed)
{
    sweep_copies(model, seed);
}

TASK(own_scratch)
{
    drive(shared);
}

TASK(true_counts)
{
    drive(shared);
}

TASK(sweep_copies)
{
    drive(copies);
}
