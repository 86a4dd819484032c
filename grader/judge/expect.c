// The part of kit/judge.h that states what a case must produce.
#include "judge/trial.h"

static Expectation *expect(Trial *trial, ExpectationKind kind, int rank, const char *name)
{
    Expectation *expectation = new_array(&trial->kit, Expectation, 1);
    *expectation = (Expectation){.kind = kind,
                                 .rank = rank,
                                 .name = trial_keep(trial, g_strdup(name)),
                                 .tolerance = trial->kit.tolerance};
    trial->last_help = &expectation->help;
    const gboolean many = rank == EVERY_RANK || (rank == OVERALL && kind == EXPECT_OUTPUT);
    if (trial->recording)
        trial_misuse(trial, "expectations belong in JUDGE; REVIEW has wrong_result");
    else if (many || trial_has_rank(trial, rank))
        g_ptr_array_add(trial->expectations, expectation);
    return expectation;
}

void kit_expect(Case *c, int rank, const char *name, ValueType type, const void *elements,
                long count)
{
    Expectation *expectation = expect(trial_of(c), EXPECT_VALUES, rank, name);
    expectation->type = type;
    expectation->count = count;
    expectation->elements =
        trial_keep(trial_of(c), g_memdup2(elements, (size_t)count * value_element_size(type)));
}

void expect_text(Case *c, int rank, const char *name, const char *text)
{
    kit_expect(c, rank, name, VALUE_TEXT, text, (long)strlen(text) + 1);
}

void expect_untouched(Case *c, int rank, const char *name)
{
    expect(trial_of(c), EXPECT_UNTOUCHED, rank, name);
}

void expect_output(Case *c, int rank, const char *format, ...)
{
    Trial *trial = trial_of(c);
    Expectation *expectation = NULL;
    for (guint index = 0; index < trial->expectations->len; index++) {
        Expectation *earlier = trial->expectations->pdata[index];
        if (earlier->kind == EXPECT_OUTPUT && earlier->rank == rank)
            expectation = earlier;
    }
    if (!expectation)
        expectation = expect(trial, EXPECT_OUTPUT, rank, "output");
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *more = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *before = expectation->elements ? expectation->elements : "";
    expectation->elements = trial_keep(trial, g_strconcat(before, more, NULL));
    expectation->tolerance = c->tolerance;
    trial->last_help = &expectation->help;
}

static void limit(Case *c, Measure measure, double most)
{
    Trial *trial = trial_of(c);
    trial->limits[measure] = (Figure){.limited = TRUE, .most = most};
    trial->last_help = &trial->limit_help[measure];
}

void limit_messages(Case *c, long most)
{
    limit(c, MEASURE_MESSAGES, (double)most);
}

void limit_bytes(Case *c, long most)
{
    limit(c, MEASURE_BYTES, (double)most);
}

void limit_rounds(Case *c, long most)
{
    limit(c, MEASURE_ROUNDS, (double)most);
}

void limit_work(Case *c, long most)
{
    limit(c, MEASURE_WORK, (double)most);
}

void limit_time(Case *c, double seconds)
{
    limit(c, MEASURE_TIME, seconds);
}

int ceil_log2(long n)
{
    return n <= 1 ? 0 : (int)g_bit_storage((gulong)n - 1);
}
