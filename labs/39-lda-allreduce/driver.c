#include "lda_allreduce.h"

#include "kit/lda_driver.h"

TASK(count_all)
{
    Model model = in_model();
    memset(model.by_document, VALUE_UNWRITTEN, in_count("by_document") * sizeof(int));
    memset(model.by_word, VALUE_UNWRITTEN, in_count("by_word") * sizeof(int));
    memset(model.totals, VALUE_UNWRITTEN, in_count("totals") * sizeof(int));
    count_all(&model, comm);
}

TASK(merge_counts)
{
    merge_counts(in_array(int, "counts"), in_array(int, "before"), in_int("n"), comm);
}

TASK(sweep_and_merge)
{
    drive_sweeps(sweep_and_merge, comm);
}

TASK(merge_sparse)
{
    merge_sparse(in_array(int, "counts"), in_array(int, "before"), in_int("n"), comm);
}
