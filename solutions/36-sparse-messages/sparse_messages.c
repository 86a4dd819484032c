// Each row goes in the smallest of three forms, and a byte in front of it says which.
// Cost: one message. The sender reads each row twice: to count its non-zeros, and to encode it.
#include "sparse_messages.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    TAG_MATRIX
};

// By its bits, since -0.0 == 0.
static bool is_kept(const double *value)
{
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    return bits != 0;
}

// Both return the size, by which the caller moves on.
static size_t put(unsigned char *out, const void *value, size_t size)
{
    memcpy(out, value, size);
    return size;
}

static size_t take(const unsigned char *in, void *value, size_t size)
{
    memcpy(value, in, size);
    return size;
}

size_t encode_indexed(const double *row, int n, unsigned char *out)
{
    int32_t kept = 0;
    size_t at = sizeof kept;
    for (int32_t index = 0; index < n; index++)
        if (is_kept(&row[index])) {
            at += put(out + at, &index, sizeof index);
            at += put(out + at, &row[index], sizeof *row);
            kept++;
        }
    put(out, &kept, sizeof kept);
    return at;
}

size_t decode_indexed(const unsigned char *in, int n, double *row)
{
    int32_t kept, index;
    size_t at = take(in, &kept, sizeof kept);
    memset(row, 0, n * sizeof *row);
    for (; kept > 0; kept--) {
        at += take(in + at, &index, sizeof index);
        at += take(in + at, &row[index], sizeof *row);
    }
    return at;
}

static size_t map_size(int n)
{
    return ((size_t)n + 7) / 8;
}

size_t encode_bitmap(const double *row, int n, unsigned char *out)
{
    size_t at = map_size(n);
    memset(out, 0, at);
    for (int i = 0; i < n; i++)
        if (is_kept(&row[i])) {
            out[i / 8] |= 1 << i % 8;
            at += put(out + at, &row[i], sizeof *row);
        }
    return at;
}

size_t decode_bitmap(const unsigned char *in, int n, double *row)
{
    size_t at = map_size(n);
    for (int i = 0; i < n; i++)
        if (in[i / 8] >> i % 8 & 1)
            at += take(in + at, &row[i], sizeof *row);
        else
            row[i] = 0;
    return at;
}

static Form smallest_form(const double *row, int n)
{
    size_t kept = 0;
    for (int i = 0; i < n; i++)
        kept += is_kept(&row[i]);
    const size_t raw = n * sizeof *row, bitmap = map_size(n) + kept * sizeof *row;
    const size_t indexed = sizeof(int32_t) + kept * (sizeof(int32_t) + sizeof *row);
    if (raw <= indexed && raw <= bitmap)
        return FORM_RAW;
    return indexed <= bitmap ? FORM_INDEXED : FORM_BITMAP;
}

size_t encode_row(const double *row, int n, unsigned char *out)
{
    out[0] = smallest_form(row, n);
    switch (out[0]) {
    case FORM_INDEXED:
        return 1 + encode_indexed(row, n, out + 1);
    case FORM_BITMAP:
        return 1 + encode_bitmap(row, n, out + 1);
    default:
        return 1 + put(out + 1, row, n * sizeof *row);
    }
}

size_t decode_row(const unsigned char *in, int n, double *row)
{
    switch (in[0]) {
    case FORM_INDEXED:
        return 1 + decode_indexed(in + 1, n, row);
    case FORM_BITMAP:
        return 1 + decode_bitmap(in + 1, n, row);
    default:
        return 1 + take(in + 1, row, n * sizeof *row);
    }
}

void send_matrix(const double *matrix, int rows, int n, int to, MPI_Comm comm)
{
    unsigned char *buffer = malloc(rows * row_room(n));
    size_t used = 0;
    for (int row = 0; row < rows; row++)
        used += encode_row(matrix + (size_t)row * n, n, buffer + used);
    MPI_Send(buffer, (int)used, MPI_BYTE, to, TAG_MATRIX, comm);
    free(buffer);
}

void receive_matrix(double *matrix, int rows, int n, int from, MPI_Comm comm)
{
    MPI_Status status;
    int size;
    MPI_Probe(from, TAG_MATRIX, comm, &status);
    MPI_Get_count(&status, MPI_BYTE, &size);
    unsigned char *buffer = malloc(size);
    MPI_Recv(buffer, size, MPI_BYTE, from, TAG_MATRIX, comm, MPI_STATUS_IGNORE);
    size_t at = 0;
    for (int row = 0; row < rows; row++)
        at += decode_row(buffer + at, n, matrix + (size_t)row * n);
    free(buffer);
}
