#include "kit/driver.h"
#include "sparse_messages.h"

TASK(matrix)
{
    const int rows = in_int("rows"), n = in_int("n");
    if (rank == in_int("from"))
        send_matrix(in_array(double, "matrix"), rows, n, in_int("to"), comm);
    if (rank == in_int("to"))
        receive_matrix(out_array(double, "matrix", rows *n), rows, n, in_int("from"), comm);
}
