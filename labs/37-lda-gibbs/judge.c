#include "kit/lda_judge.h"

JUDGE(sweep)
{
    draw_corpus(c, param(c, "sweeps"));
    give_corpus(c, p, LDA_WHOLE_TABLE);
}

REVIEW(sweep)
{
    if (require_true_counts(c, p, LDA_WHOLE_TABLE,
                            "each token must leave and rejoin the counts of its own document, "
                            "which is tokens starts[d] to starts[d + 1] - 1 and may be empty"))
        require_learning(c);
}
