#include "kit/driver.h"
#include "custom_op.h"

static Change *changes_from(const double *factors, const double *offsets, int n)
{
    Change *changes = malloc((size_t)n * sizeof *changes);
    for (int i = 0; i < n; i++)
        changes[i] = (Change){factors[i], offsets[i]};
    return changes;
}

TASK(common_divisors)
{
    common_divisors(in_array(int, "values"), in_int("n"), comm);
}

TASK(then_operation)
{
    MPI_Op then = then_operation();
    put_value("made", then != MPI_OP_NULL);
    if (then == MPI_OP_NULL)
        return;
    int commutes;
    MPI_Op_commutative(then, &commutes);
    put_value("commutes", commutes);

    const int n = in_int("n");
    Change *left =
        changes_from(in_array(double, "left.factor"), in_array(double, "left.offset"), n);
    Change *right =
        changes_from(in_array(double, "right.factor"), in_array(double, "right.offset"), n);
    MPI_Datatype type;
    MPI_Type_contiguous(2, MPI_DOUBLE, &type);
    MPI_Type_commit(&type);
    MPI_Reduce_local(left, right, n, type, then);
    double *factors = out_array(double, "factor", n), *offsets = out_array(double, "offset", n);
    for (int i = 0; i < n; i++) {
        factors[i] = right[i].factor;
        offsets[i] = right[i].offset;
    }
    MPI_Type_free(&type);
    MPI_Op_free(&then);
    free(left);
    free(right);
}

TASK(final_balance)
{
    const int n = in_count("factor");
    Change *changes = changes_from(in_array(double, "factor"), in_array(double, "offset"), n);
    put_value("balance", final_balance(in_double("opening"), changes, n, comm));
    free(changes);
}

TASK(longest_drought)
{
    put_value("longest",
              longest_drought(in_array(int, "rain"), in_count("rain"), in_int("root"), comm));
}
