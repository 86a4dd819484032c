// An encoder writes a row of n doubles to `out`, and returns the bytes that it wrote. A decoder
// fills in all n doubles of `row`, and returns the bytes that it read.
#pragma once

#include <mpi.h>
#include <stddef.h>

// An int32_t count; then for each non-zero, in order, its int32_t index and its double.
size_t encode_indexed(const double *row, int n, unsigned char *out);
size_t decode_indexed(const unsigned char *in, int n, double *row);

// (n + 7) / 8 bytes, where bit i % 8 of byte i / 8 is set if row[i] is a non-zero; then those.
size_t encode_bitmap(const double *row, int n, unsigned char *out);
size_t decode_bitmap(const unsigned char *in, int n, double *row);

typedef enum {
    FORM_RAW, // all n doubles
    FORM_INDEXED,
    FORM_BITMAP,
} Form;

// One byte that holds the Form; then the row in that form, which is the smallest of the three.
size_t encode_row(const double *row, int n, unsigned char *out);
size_t decode_row(const unsigned char *in, int n, double *row);

// The most that encode_row ever needs.
static inline size_t row_room(int n)
{
    return 1 + (size_t)n * sizeof(double);
}

// Both ranks know the shape. Row r begins at matrix + r * n.
void send_matrix(const double *matrix, int rows, int n, int to, MPI_Comm comm);
void receive_matrix(double *matrix, int rows, int n, int from, MPI_Comm comm);
