// Each rank sums up its data in one small value, and an associative operation joins the values.
// Cost: one pass over the rank's data, and about log2(p) rounds.
#include "custom_op.h"

// All that the days around a stretch need to know about it.
typedef struct {
    int days;
    int head, tail; // the dry runs at its start and its end
    int longest;
} Stretch;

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
static MPI_Datatype record_type(int fields, MPI_Datatype field)
{
    MPI_Datatype type;
    MPI_Type_contiguous(fields, field, &type);
    MPI_Type_commit(&type);
    return type;
}

static void combine_divisors(void *left, void *right, int *count, MPI_Datatype *type)
{
    const int *a = left;
    int *b = right;
    for (int i = 0; i < *count; i++)
        b[i] = gcd(a[i], b[i]);
}

void common_divisors(int *values, int n, MPI_Comm comm)
{
    MPI_Op op;
    MPI_Op_create(combine_divisors, 1, &op);
    MPI_Allreduce(MPI_IN_PLACE, values, n, MPI_INT, op, comm);
    MPI_Op_free(&op);
}

static void combine_changes(void *left, void *right, int *count, MPI_Datatype *type)
{
    const Change *a = left;
    Change *b = right;
    for (int i = 0; i < *count; i++)
        b[i] = (Change){b[i].factor * a[i].factor, b[i].factor * a[i].offset + b[i].offset};
}

MPI_Op then_operation(void)
{
    MPI_Op then;
    MPI_Op_create(combine_changes, 0, &then);
    return then;
}

double final_balance(double opening, const Change *changes, int n, MPI_Comm comm)
{
    MPI_Datatype type = record_type(2, MPI_DOUBLE);
    MPI_Op then = then_operation();

    // The result lands in the later operand, so work back from the end.
    Change all = {1, 0};
    for (int i = n - 1; i >= 0; i--)
        MPI_Reduce_local(&changes[i], &all, 1, type, then);
    MPI_Allreduce(MPI_IN_PLACE, &all, 1, type, then, comm);

    MPI_Op_free(&then);
    MPI_Type_free(&type);
    return all.factor * opening + all.offset;
}

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static Stretch join(Stretch a, Stretch b)
{
    return (Stretch){
        .days = a.days + b.days,
        .head = a.head == a.days ? a.days + b.head : a.head,
        .tail = b.tail == b.days ? b.days + a.tail : b.tail,
        .longest = larger(larger(a.longest, b.longest), a.tail + b.head),
    };
}

static void combine_stretches(void *left, void *right, int *count, MPI_Datatype *type)
{
    const Stretch *a = left;
    Stretch *b = right;
    for (int i = 0; i < *count; i++)
        b[i] = join(a[i], b[i]);
}

int longest_drought(const int *rain, int n, int root, MPI_Comm comm)
{
    Stretch mine = {0}, all = {0};
    for (int day = 0; day < n; day++) {
        const int dry = rain[day] == 0;
        mine = join(mine, (Stretch){1, dry, dry, dry});
    }

    MPI_Datatype type = record_type(4, MPI_INT);
    MPI_Op op;
    MPI_Op_create(combine_stretches, 0, &op);
    MPI_Reduce(&mine, &all, 1, type, op, root, comm);
    MPI_Op_free(&op);
    MPI_Type_free(&type);
    return all.longest;
}
