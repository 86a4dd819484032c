#include "sparse_messages.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t encode_indexed(const double *row, int n, unsigned char *out)
{
    // TODO: write the count, and an index and a value for each non-zero.
    return 0;
}

size_t decode_indexed(const unsigned char *in, int n, double *row)
{
    // TODO: restore the row, zeros and all.
    return 0;
}

size_t encode_bitmap(const double *row, int n, unsigned char *out)
{
    // TODO: write one bit for each element, and then the non-zeros.
    return 0;
}

size_t decode_bitmap(const unsigned char *in, int n, double *row)
{
    // TODO: restore the row, zeros and all.
    return 0;
}

size_t encode_row(const double *row, int n, unsigned char *out)
{
    // TODO: work out which form is smallest. Write its number, and then the row.
    return 0;
}

size_t decode_row(const unsigned char *in, int n, double *row)
{
    // TODO: let the first byte say how to read the rest.
    return 0;
}

void send_matrix(const double *matrix, int rows, int n, int to, MPI_Comm comm)
{
    // TODO: encode every row, and send them all in one message.
}

void receive_matrix(double *matrix, int rows, int n, int from, MPI_Comm comm)
{
    // TODO: receive the message, and decode it.
}
