#include "kit/judge.h"

JUDGE(greet)
{
    for (int rank = 0; rank < p; rank++) {
        expect_output(c, rank, "Hello from rank %d of %d\n", rank, p);
        with_help(c, "print the rank and then the size, once. MPI_Comm_rank and MPI_Comm_size "
                     "store them through their pointers; what they return is only an error code");
    }
}

JUDGE(share)
{
    judge_greet(c, p);
    for (int job = 0; job < param(c, "jobs"); job++)
        expect_output(c, job % p, "Rank %d takes job %d\n", job % p, job);
    for (int rank = 0; rank < p; rank++) {
        expect_output(c, rank, "%s", "");
        with_help(c, "after its greeting, a rank prints only its own jobs: the one with its own "
                     "number, and then every size-th");
    }
}
