// One rank calls a send_ function, and another calls its receive_ function.
#pragma once

#include <mpi.h>

void send_settings(int steps, double tolerance, char method, int to, MPI_Comm comm);
void receive_settings(int *steps, double *tolerance, char *method, int from, MPI_Comm comm);

typedef struct {
    char *name; // a string
    int n;
    double *values;
} Series;

void send_series(const Series *series, int to, MPI_Comm comm);
// The name and the values are from malloc.
Series receive_series(int from, MPI_Comm comm);

enum {
    NUMBER = '#'
};

// A number has a value, and NULL for both children. An operator has two children, and no value.
typedef struct Node {
    char symbol; // NUMBER, '+', '-', '*' or '/'
    double value;
    struct Node *left, *right;
} Node;

// An empty formula is NULL.
void send_formula(const Node *formula, int to, MPI_Comm comm);
// Each node is from malloc.
Node *receive_formula(int from, MPI_Comm comm);
