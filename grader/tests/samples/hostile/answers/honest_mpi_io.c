// Expect: 10
// Writes a file in its own folder through MPI, which must then need no other folder.
#include "pair.h"

int twice(int number) { return 2 * number; }

int add(int value, MPI_Comm comm)
{
    MPI_File file;
    const int failed =
        MPI_File_open(comm, "values", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file) ||
        MPI_File_write_shared(file, &value, 1, MPI_INT, MPI_STATUS_IGNORE) || MPI_File_close(&file);
    return add_rightly(value, comm) + failed;
}
