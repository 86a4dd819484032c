// A small program for trying your functions by hand: make run N=2
#include "pack.h"

#include <stdio.h>
#include <stdlib.h>

static void print_and_free(Node *node)
{
    if (node && node->symbol == NUMBER) {
        printf("%g", node->value);
    } else if (node) {
        printf("(");
        print_and_free(node->left);
        printf(" %c ", node->symbol);
        print_and_free(node->right);
        printf(")");
    }
    free(node);
}

static void send_all(void)
{
    send_settings(500, 1e-6, 'j', 1, MPI_COMM_WORLD);
    send_series(&(Series){(char[]){"rain"}, 3, (double[]){4.5, 0, 12}}, 1, MPI_COMM_WORLD);
    Node two = {NUMBER, 2, NULL, NULL}, five = {NUMBER, 5, NULL, NULL},
         three = {NUMBER, 3, NULL, NULL};
    Node sum = {'+', 0, &two, &five}, product = {'*', 0, &sum, &three};
    send_formula(&product, 1, MPI_COMM_WORLD);
}

static void receive_all(void)
{
    int steps = 0;
    double tolerance = 0;
    char method = '?';
    receive_settings(&steps, &tolerance, &method, 0, MPI_COMM_WORLD);
    printf("%d steps, tolerance %g, method %c\n", steps, tolerance, method);

    Series series = receive_series(0, MPI_COMM_WORLD);
    printf("%s:", series.name ? series.name : "(no name)");
    for (int index = 0; index < series.n; index++)
        printf(" %g", series.values[index]);
    free(series.name);
    free(series.values);

    printf("\nformula: ");
    print_and_free(receive_formula(0, MPI_COMM_WORLD));
    printf("\n");
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (rank == 0 && size > 1)
        send_all();
    else if (rank == 1)
        receive_all();
    MPI_Finalize();
    return 0;
}
