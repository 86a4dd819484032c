#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int size = 0;
    // TODO: ask for the size.
    printf("%d\n", size);
    MPI_Finalize();
}
