// Approximate distributed LDA: each rank samples its own documents against its own copy of the word
// counts, and then all add up their changes. A sweep costs N * K / p weights a rank, and one
// MPI_Allreduce of V * K ints, however many ranks there are.
#include "lda_allreduce.h"

#include <stdlib.h>

// The totals are the column sums of by_word, so they need no message.
static void sum_totals(Model *model)
{
    const int K = model->topic_count;
    memset(model->totals, 0, K * sizeof(int));
    for (int word = 0; word < model->word_count; word++)
        for (int k = 0; k < K; k++)
            model->totals[k] += model->by_word[word * K + k];
}

void count_all(Model *model, MPI_Comm comm)
{
    const int n = model->word_count * model->topic_count;
    lda_count(model);
    MPI_Allreduce(MPI_IN_PLACE, model->by_word, n, MPI_INT, MPI_SUM, comm);
    sum_totals(model);
}

void merge_counts(int *counts, const int *before, int n, MPI_Comm comm)
{
    for (int i = 0; i < n; i++)
        counts[i] -= before[i];
    MPI_Allreduce(MPI_IN_PLACE, counts, n, MPI_INT, MPI_SUM, comm);
    for (int i = 0; i < n; i++)
        counts[i] += before[i];
}

void sweep_and_merge(Model *model, uint64_t *random, MPI_Comm comm)
{
    const int n = model->word_count * model->topic_count;
    int *before = malloc(n * sizeof *before);
    memcpy(before, model->by_word, n * sizeof *before);
    lda_sample(model, 0, model->word_count, model->by_word, random);
    merge_counts(model->by_word, before, n, comm);
    sum_totals(model);
    free(before);
}

void merge_sparse(int *counts, const int *before, int n, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);

    // Pairs of an index and its change. One spare int keeps malloc from being asked for nothing.
    int *mine = malloc((2 * n + 1) * sizeof *mine), length = 0;
    for (int i = 0; i < n; i++)
        if (counts[i] != before[i]) {
            mine[length++] = i;
            mine[length++] = counts[i] - before[i];
        }

    int lengths[size], starts[size], total = 0;
    MPI_Allgather(&length, 1, MPI_INT, lengths, 1, MPI_INT, comm);
    for (int rank = 0; rank < size; rank++) {
        starts[rank] = total;
        total += lengths[rank];
    }
    int *all = malloc((total + 1) * sizeof *all);
    MPI_Allgatherv(mine, length, MPI_INT, all, lengths, starts, MPI_INT, comm);

    // This rank's own changes are in the list too.
    memcpy(counts, before, n * sizeof *counts);
    for (int at = 0; at < total; at += 2)
        counts[all[at]] += all[at + 1];
    free(all);
    free(mine);
}
