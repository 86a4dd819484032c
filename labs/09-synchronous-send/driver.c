#include "kit/driver.h"
#include "synchronous_send.h"

TASK(dispatch)
{
    put_value("result", dispatch(in_int("address"), in_int("caller"), comm));
}

TASK(assemble)
{
    const int n = in_int("n");
    assemble(in_array(int, "parts"), rank == p - 1 ? out_array(int, "products", n) : NULL, n,
             in_int("extra"), comm);
}

TASK(upload)
{
    const int chunks = in_int("chunks"), n = in_int("n");
    upload(rank == 1 ? out_array(int, "file", (long)chunks *n) : in_array(int, "file"), chunks, n,
           in_int("window"), comm);
}
