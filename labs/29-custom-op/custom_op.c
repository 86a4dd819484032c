#include "custom_op.h"

static int gcd(int a, int b)
{
    while (b != 0) {
        const int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

// The caller frees it.
static MPI_Datatype change_type(void)
{
    MPI_Datatype type;
    MPI_Type_contiguous(2, MPI_DOUBLE, &type);
    MPI_Type_commit(&type);
    return type;
}

static void combine_divisors(void *left, void *right, int *count, MPI_Datatype *type)
{
    const int *a = left;
    int *b = right;
    // TODO: there may be more than one element.
    b[0] = gcd(a[0], b[0]);
}

void common_divisors(int *values, int n, MPI_Comm comm)
{
    MPI_User_function *combine = combine_divisors;
    // TODO: make an operation from this function, reduce with it, and free it.
    (void)combine;
}

MPI_Op then_operation(void)
{
    // TODO: write a function that combines Changes, and make an operation from it.
    return MPI_OP_NULL;
}

double final_balance(double opening, const Change *changes, int n, MPI_Comm comm)
{
    MPI_Datatype type = change_type();
    // TODO: combine this rank's changes into one, and then all the ranks'.
    MPI_Type_free(&type);
    return opening;
}

int longest_drought(const int *rain, int n, int root, MPI_Comm comm)
{
    // TODO: sum up a stretch of days in a struct, such that two of them can be joined.
    return 0;
}
