// Lay out a piece for each rank, exchange the pieces, and put what arrives in order.
// Cost: each element crosses the network at most once, in up to p - 1 messages from each rank.
#include "alltoall.h"

#include <stdlib.h>

void settle_up(const int *owes, int *balance, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    MPI_Alltoall(owes, 1, MPI_INT, balance, 1, MPI_INT, comm);
    for (int r = 0; r < size; r++)
        balance[r] -= owes[r];
}

void transpose(const int *rows, int *result, int count, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    const int n = count * size, tile = count * count;
    int *out = malloc(sizeof(int) * tile * size), *in = malloc(sizeof(int) * tile * size);
    for (int r = 0; r < size; r++)
        for (int i = 0; i < count; i++)
            for (int j = 0; j < count; j++)
                out[r * tile + i * count + j] = rows[i * n + r * count + j];
    MPI_Alltoall(out, tile, MPI_INT, in, tile, MPI_INT, comm);
    for (int r = 0; r < size; r++)
        for (int i = 0; i < count; i++)
            for (int j = 0; j < count; j++)
                result[j * n + r * count + i] = in[r * tile + i * count + j];
    free(out);
    free(in);
}

static int compare_keys(const void *a, const void *b)
{
    const int first = *(const int *)a, second = *(const int *)b;
    return (first > second) - (first < second);
}

int *bucket_sort(int *keys, int count, int width, int *total, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    int send_counts[size], send_starts[size], receive_counts[size], receive_starts[size];

    // Once the keys are sorted, each bucket is one run.
    qsort(keys, count, sizeof(int), compare_keys);
    for (int r = 0, i = 0; r < size; r++) {
        send_starts[r] = i;
        while (i < count && keys[i] / width == r)
            i++;
        send_counts[r] = i - send_starts[r];
    }

    MPI_Alltoall(send_counts, 1, MPI_INT, receive_counts, 1, MPI_INT, comm);
    *total = 0;
    for (int r = 0; r < size; r++) {
        receive_starts[r] = *total;
        *total += receive_counts[r];
    }
    int *bucket = malloc(*total * sizeof(int));
    MPI_Alltoallv(keys, send_counts, send_starts, MPI_INT, bucket, receive_counts, receive_starts,
                  MPI_INT, comm);
    qsort(bucket, *total, sizeof(int), compare_keys);
    return bucket;
}

void rows_to_columns(const int *rows, int *columns, const int *counts, int n, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int send_counts[size], send_offsets[size], receive_counts[size], receive_offsets[size];
    MPI_Datatype tiles[size], ints[size];
    // `first` is the first row that rank r has, and the first column that it gets.
    for (int r = 0, first = 0; r < size; first += counts[r++]) {
        MPI_Type_vector(counts[rank], counts[r], n, MPI_INT, &tiles[r]);
        MPI_Type_commit(&tiles[r]);
        send_counts[r] = 1;
        send_offsets[r] = first * (int)sizeof(int);
        ints[r] = MPI_INT;
        receive_counts[r] = counts[r] * counts[rank];
        receive_offsets[r] = first * counts[rank] * (int)sizeof(int);
    }
    MPI_Alltoallw(rows, send_counts, send_offsets, tiles, columns, receive_counts, receive_offsets,
                  ints, comm);
    for (int r = 0; r < size; r++)
        MPI_Type_free(&tiles[r]);
}
