// What comes early in a message says how to read the rest: a length, or a node's symbol.
// Cost: one message, and one extra copy of the data on each side.
#include "pack.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAG_PACKED
};

// A packed buffer, and how far we have written or read.
typedef struct {
    char *bytes;
    int size, position;
    MPI_Comm comm;
} Parcel;

static int room_for(int count, MPI_Datatype type, MPI_Comm comm)
{
    int size;
    MPI_Pack_size(count, type, comm, &size);
    return size;
}

static Parcel parcel_new(int size, MPI_Comm comm)
{
    return (Parcel){.bytes = malloc(size), .size = size, .comm = comm};
}

static void put(Parcel *parcel, const void *data, int count, MPI_Datatype type)
{
    MPI_Pack(data, count, type, parcel->bytes, parcel->size, &parcel->position, parcel->comm);
}

static void take(Parcel *parcel, void *data, int count, MPI_Datatype type)
{
    MPI_Unpack(parcel->bytes, parcel->size, &parcel->position, data, count, type, parcel->comm);
}

static void parcel_send_and_free(Parcel *parcel, int to)
{
    MPI_Send(parcel->bytes, parcel->position, MPI_PACKED, to, TAG_PACKED, parcel->comm);
    free(parcel->bytes);
}

static Parcel parcel_receive(int from, MPI_Comm comm)
{
    MPI_Status status;
    int size;
    MPI_Probe(from, TAG_PACKED, comm, &status);
    MPI_Get_count(&status, MPI_PACKED, &size);
    Parcel parcel = parcel_new(size, comm);
    MPI_Recv(parcel.bytes, size, MPI_PACKED, from, TAG_PACKED, comm, MPI_STATUS_IGNORE);
    return parcel;
}

void send_settings(int steps, double tolerance, char method, int to, MPI_Comm comm)
{
    Parcel parcel = parcel_new(100, comm);
    put(&parcel, &steps, 1, MPI_INT);
    put(&parcel, &tolerance, 1, MPI_DOUBLE);
    put(&parcel, &method, 1, MPI_CHAR);
    parcel_send_and_free(&parcel, to);
}

void receive_settings(int *steps, double *tolerance, char *method, int from, MPI_Comm comm)
{
    Parcel parcel = parcel_receive(from, comm);
    take(&parcel, steps, 1, MPI_INT);
    take(&parcel, tolerance, 1, MPI_DOUBLE);
    take(&parcel, method, 1, MPI_CHAR);
    free(parcel.bytes);
}

void send_series(const Series *series, int to, MPI_Comm comm)
{
    const int chars = (int)strlen(series->name) + 1;
    const int size = 2 * room_for(1, MPI_INT, comm) + room_for(chars, MPI_CHAR, comm) +
                     room_for(series->n, MPI_DOUBLE, comm);
    Parcel parcel = parcel_new(size, comm);
    put(&parcel, &chars, 1, MPI_INT);
    put(&parcel, &series->n, 1, MPI_INT);
    put(&parcel, series->name, chars, MPI_CHAR);
    put(&parcel, series->values, series->n, MPI_DOUBLE);
    parcel_send_and_free(&parcel, to);
}

Series receive_series(int from, MPI_Comm comm)
{
    Parcel parcel = parcel_receive(from, comm);
    Series series;
    int chars;
    take(&parcel, &chars, 1, MPI_INT);
    take(&parcel, &series.n, 1, MPI_INT);
    series.name = malloc(chars);
    series.values = malloc(series.n * sizeof *series.values);
    take(&parcel, series.name, chars, MPI_CHAR);
    take(&parcel, series.values, series.n, MPI_DOUBLE);
    free(parcel.bytes);
    return series;
}

static int room_for_tree(const Node *node, MPI_Comm comm)
{
    const int rest = node->symbol == NUMBER
                         ? room_for(1, MPI_DOUBLE, comm)
                         : room_for_tree(node->left, comm) + room_for_tree(node->right, comm);
    return room_for(1, MPI_CHAR, comm) + rest;
}

static void put_tree(Parcel *parcel, const Node *node)
{
    put(parcel, &node->symbol, 1, MPI_CHAR);
    if (node->symbol == NUMBER) {
        put(parcel, &node->value, 1, MPI_DOUBLE);
    } else {
        put_tree(parcel, node->left);
        put_tree(parcel, node->right);
    }
}

static Node *take_tree(Parcel *parcel)
{
    Node *node = calloc(1, sizeof *node);
    take(parcel, &node->symbol, 1, MPI_CHAR);
    if (node->symbol == NUMBER) {
        take(parcel, &node->value, 1, MPI_DOUBLE);
    } else {
        node->left = take_tree(parcel);
        node->right = take_tree(parcel);
    }
    return node;
}

// An empty formula is an empty message.
void send_formula(const Node *formula, int to, MPI_Comm comm)
{
    Parcel parcel = {.comm = comm};
    if (formula) {
        parcel = parcel_new(room_for_tree(formula, comm), comm);
        put_tree(&parcel, formula);
    }
    parcel_send_and_free(&parcel, to);
}

Node *receive_formula(int from, MPI_Comm comm)
{
    Parcel parcel = parcel_receive(from, comm);
    Node *formula = parcel.size > 0 ? take_tree(&parcel) : NULL;
    free(parcel.bytes);
    return formula;
}
