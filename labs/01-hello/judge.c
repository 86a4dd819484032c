#include "kit/judge.h"

JUDGE(greet)
{
    for (int rank = 0; rank < p; rank++)
        expect_output(c, rank, "Hello from rank %d of %d\n", rank, p);
}

JUDGE(share)
{
    judge_greet(c, p);
    for (int job = 0; job < param(c, "jobs"); job++)
        expect_output(c, job % p, "Rank %d takes job %d\n", job % p, job);
}
