// All twelve predefined operations, on each kind of type that they allow: mpirun -n 4 ./tour
#include <complex.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *name;
    MPI_Op op;
} Operation;

static void show(Operation operation, int rank)
{
    const MPI_Op op = operation.op;
    const bool orders = op == MPI_MAX || op == MPI_MIN;
    const bool computes = op == MPI_SUM || op == MPI_PROD;
    const bool logical = op == MPI_LAND || op == MPI_LOR || op == MPI_LXOR;

    int integer = rank + 1;
    double real = rank + 0.5;
    double complex point = rank + I;
    bool truth = rank == 1;
    unsigned char bits = 0x80 | 1 << rank % 7;

    char more[80];
    MPI_Allreduce(MPI_IN_PLACE, &integer, 1, MPI_INT, op, MPI_COMM_WORLD);
    if (orders) {
        MPI_Allreduce(MPI_IN_PLACE, &real, 1, MPI_DOUBLE, op, MPI_COMM_WORLD);
        snprintf(more, sizeof more, "double %g", real);
    } else if (computes) {
        MPI_Allreduce(MPI_IN_PLACE, &real, 1, MPI_DOUBLE, op, MPI_COMM_WORLD);
        MPI_Allreduce(MPI_IN_PLACE, &point, 1, MPI_C_DOUBLE_COMPLEX, op, MPI_COMM_WORLD);
        snprintf(more, sizeof more, "double %-8g complex %g%+gi", real, creal(point), cimag(point));
    } else if (logical) {
        MPI_Allreduce(MPI_IN_PLACE, &truth, 1, MPI_C_BOOL, op, MPI_COMM_WORLD);
        snprintf(more, sizeof more, "bool %s", truth ? "true" : "false");
    } else {
        MPI_Allreduce(MPI_IN_PLACE, &bits, 1, MPI_BYTE, op, MPI_COMM_WORLD);
        snprintf(more, sizeof more, "byte 0x%02x", bits);
    }
    if (rank == 0)
        printf("%-10s int %-4d %s\n", operation.name, integer, more);
}

// Half the ranks tie for each extreme, and the lowest of them is named.
static void show_location(Operation operation, int rank)
{
    struct {
        double value;
        int rank;
    } mine = {rank % 2, rank}, best;
    MPI_Reduce(&mine, &best, 1, MPI_DOUBLE_INT, operation.op, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%-10s %g, on rank %d\n", operation.name, best.value, best.rank);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0)
        printf("Rank r has the int r + 1, the double r + 0.5, the complex r + i, the bool r == 1,\n"
               "a byte with bits 7 and r set, and the pair (r %% 2, r).\n\n");

    const Operation operations[] = {
        {"MPI_MAX", MPI_MAX},   {"MPI_MIN", MPI_MIN},   {"MPI_SUM", MPI_SUM},
        {"MPI_PROD", MPI_PROD}, {"MPI_LAND", MPI_LAND}, {"MPI_LOR", MPI_LOR},
        {"MPI_LXOR", MPI_LXOR}, {"MPI_BAND", MPI_BAND}, {"MPI_BOR", MPI_BOR},
        {"MPI_BXOR", MPI_BXOR},
    };
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++)
        show(operations[i], rank);
    show_location((Operation){"MPI_MAXLOC", MPI_MAXLOC}, rank);
    show_location((Operation){"MPI_MINLOC", MPI_MINLOC}, rank);

    MPI_Finalize();
    return 0;
}
