// For the drivers of the LDA labs: the model that kit/lda_judge.h gives.
#pragma once

#include "kit/driver.h"
#include "lda_model.h"

#define in_seed() ((uint64_t)in_value(long, "seed"))

static inline Model in_model(void)
{
    return (Model){.topic_count = in_count("totals"),
                   .word_count = in_int("vocabulary"),
                   .alpha = in_double("alpha"),
                   .beta = in_double("beta"),
                   .document_count = in_count("starts") - 1,
                   .starts = in_array(int, "starts"),
                   .words = in_array(int, "token words"),
                   .topics = in_array(int, "token topics"),
                   .by_document = in_array(int, "by_document"),
                   .by_word = in_array(int, "by_word"),
                   .totals = in_array(int, "totals")};
}

#ifdef LDA_TELL // for a driver that has included lda_sample.h
static int *lda_visits;
static long *lda_sum_of_totals;

// Runs the case's sweeps, and puts how often lda_sample met each token, and what totals it saw.
#define drive_sweeps(sweep, comm)                           \
    do {                                                    \
        Model model = in_watched_model();                   \
        uint64_t random = in_seed();                        \
        for (int done = 0; done < in_int("sweeps"); done++) \
            sweep(&model, &random, comm);                   \
    } while (0)

static inline Model in_watched_model(void)
{
    lda_visits = out_array(int, "visits", in_count("token words"));
    memset(lda_visits, 0, in_count("token words") * sizeof *lda_visits);
    lda_sum_of_totals = out_array(long, "sum of totals", 1);
    *lda_sum_of_totals = 0;
    return in_model();
}

void lda_saw_weight(int total)
{
    if (lda_sum_of_totals)
        *lda_sum_of_totals += total;
}

void lda_saw_token(int token)
{
    if (lda_visits)
        lda_visits[token]++;
}
#endif
