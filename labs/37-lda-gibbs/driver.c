#include "kit/lda_driver.h"
#include "lda_gibbs.h"

TASK(sweep)
{
    Model model = in_model();
    uint64_t random = in_seed();
    for (int done = 0; done < in_int("sweeps"); done++)
        sweep(&model, &random);
}
