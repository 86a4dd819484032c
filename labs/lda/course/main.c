// Trains on a small planted corpus, for trying your functions by hand: make run
// For real files there is `make train`.
#include "lda_corpus.h"
#include "training.h"

#include "blocks.h"

#include <stdio.h>

// The ranks report their topics only so that rank 0 can print how it is going.
static void report(Corpus *corpus, const Model *mine, int sweep, int rank, int size)
{
    const Model *whole = &corpus->model;
    int counts[size], starts[size];
    for (int r = 0; r < size; r++) {
        starts[r] = whole->starts[kit_block_start(whole->document_count, size, r)];
        counts[r] = whole->starts[kit_block_start(whole->document_count, size, r + 1)] - starts[r];
    }
    MPI_Gatherv(rank == 0 ? MPI_IN_PLACE : mine->topics, mine->starts[mine->document_count],
                MPI_INT, whole->topics, counts, starts, MPI_INT, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("sweep %2d: log-likelihood %.3f a token, %.0f%% of tokens as planted\n", sweep,
               lda_likelihood(&corpus->model), 100 * lda_recovery(corpus));
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size > TRAINING_MOST_RANKS) {
        fputs("This lab's sampler runs on one rank.\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }

    const Shape shape = LDA_TRIAL_SHAPE;
    int room[lda_room(shape)], starts[shape.documents + 1];
    memset(starts, 0, sizeof starts);
    Corpus corpus = lda_plant(shape, 1, room);
    Model mine = lda_share(&corpus.model, kit_block_start(shape.documents, size, rank),
                           kit_block_start(shape.documents, size, rank + 1), starts);
    mine.by_document = calloc(shape.documents * shape.topics, sizeof(int));
    mine.by_word = calloc(training_rows(&mine, size) * shape.topics, sizeof(int));
    mine.totals = calloc(shape.topics, sizeof(int));

    uint64_t random = lda_stream(2, rank);
    training_start(&mine, MPI_COMM_WORLD);
    report(&corpus, &mine, 0, rank, size);
    for (int sweep = 1; sweep <= 10; sweep++) {
        training_sweep(&mine, &random, MPI_COMM_WORLD);
        report(&corpus, &mine, sweep, rank, size);
    }

    free(mine.by_document);
    free(mine.by_word);
    free(mine.totals);
    MPI_Finalize();
    return 0;
}
