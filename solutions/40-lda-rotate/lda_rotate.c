// Documents stay put, and blocks of the word counts go round a ring, so that each count has one
// owner at a time. A rank holds V * K / p counts. In a sweep it sends at most V * K ints and a
// header for each message, and far fewer when most counts are 0.
#include "lda_rotate.h"

#include <stdlib.h>

enum {
    FORM_RAW,
    FORM_PAIRS, // an index and a count, for each count that is not 0
};

int pack_counts(const int *counts, int n, int *message)
{
    int nonzero = 0;
    for (int i = 0; i < n; i++)
        nonzero += counts[i] != 0;
    if (nonzero >= n - nonzero) {
        message[0] = FORM_RAW;
        memcpy(message + 1, counts, n * sizeof *counts);
        return 1 + n;
    }
    int length = 0;
    message[length++] = FORM_PAIRS;
    for (int i = 0; i < n; i++)
        if (counts[i] != 0) {
            message[length++] = i;
            message[length++] = counts[i];
        }
    return length;
}

void unpack_counts(const int *message, int length, int *counts, int n)
{
    if (message[0] == FORM_RAW) {
        memcpy(counts, message + 1, n * sizeof *counts);
        return;
    }
    memset(counts, 0, n * sizeof *counts);
    for (int at = 1; at < length; at += 2)
        counts[message[at]] = message[at + 1];
}

// Counts on their way to the right, and the counts from the left that will take their place.
typedef struct {
    int *counts, n;
    int *outgoing, *incoming;
    MPI_Request requests[2]; // the receive, then the send
} Transfer;

static void start_transfer(Transfer *transfer, int *counts, int n, int tag, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    *transfer = (Transfer){.counts = counts,
                           .n = n,
                           .outgoing = malloc((n + 1) * sizeof(int)),
                           .incoming = malloc((n + 1) * sizeof(int))};
    MPI_Irecv(transfer->incoming, n + 1, MPI_INT, (rank - 1 + size) % size, tag, comm,
              &transfer->requests[0]);
    const int length = pack_counts(counts, n, transfer->outgoing);
    MPI_Isend(transfer->outgoing, length, MPI_INT, (rank + 1) % size, tag, comm,
              &transfer->requests[1]);
}

static void finish_transfer(Transfer *transfer)
{
    MPI_Status statuses[2];
    MPI_Waitall(2, transfer->requests, statuses);
    int length;
    MPI_Get_count(&statuses[0], MPI_INT, &length);
    unpack_counts(transfer->incoming, length, transfer->counts, transfer->n);
    free(transfer->outgoing);
    free(transfer->incoming);
}

void pass_counts(int *counts, int n, MPI_Comm comm)
{
    Transfer transfer;
    start_transfer(&transfer, counts, n, 0, comm);
    finish_transfer(&transfer);
}

// With every block at home, each token is counted in exactly one rank's rows.
static void sum_totals(Model *model, int rows, MPI_Comm comm)
{
    const int K = model->topic_count;
    memset(model->totals, 0, K * sizeof(int));
    for (int row = 0; row < rows; row++)
        for (int k = 0; k < K; k++)
            model->totals[k] += model->by_word[row * K + k];
    MPI_Allreduce(MPI_IN_PLACE, model->totals, K, MPI_INT, MPI_SUM, comm);
}

void sweep_ring(Model *model, uint64_t *random, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int rows = block_rows(model, size);
    for (int step = 0; step < size; step++) {
        const int block = (rank - step + size) % size;
        lda_sample(model, block * rows, rows, model->by_word, random);
        pass_counts(model->by_word, rows * model->topic_count, comm);
    }
    sum_totals(model, rows, comm);
}

void sweep_overlapped(Model *model, uint64_t *random, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int rows = block_rows(model, size), half_rows = rows / 2;
    const int n = half_rows * model->topic_count;
    Transfer transfers[2];
    for (int step = 0; step < size; step++) {
        const int block = (rank - step + size) % size;
        for (int half = 0; half < 2; half++) {
            int *counts = model->by_word + half * n;
            if (step > 0)
                finish_transfer(&transfers[half]);
            lda_sample(model, block * rows + half * half_rows, half_rows, counts, random);
            start_transfer(&transfers[half], counts, n, half, comm);
        }
    }
    finish_transfer(&transfers[0]);
    finish_transfer(&transfers[1]);
    sum_totals(model, rows, comm);
}
