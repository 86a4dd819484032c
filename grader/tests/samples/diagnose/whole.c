// Mistakes that need a program of their own. -DUSE_name chooses one.
#include <mpi.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int rank;
static MPI_Request request;

void *meet(void *unused) {
    MPI_Barrier(MPI_COMM_WORLD); // second thread
    return unused;
}

void combine(void *in, void *inout, int *count, MPI_Datatype *type) {
    if (rank == 0) MPI_Barrier(MPI_COMM_WORLD);
}

int main(void) {
    int cells[4] = {0};
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#if USE_exit
    if (rank == 0) exit(1); // gives up
#elif USE_thread
    pthread_t thread;
    pthread_create(&thread, NULL, meet, NULL);
    pthread_join(thread, NULL);
#elif USE_nap
    for (int flag = rank; !flag; usleep(20000))
        MPI_Iprobe(1, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE); // naps
#elif USE_ghost || USE_neighbour
    MPI_Irecv(&cells[0], 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, &request);
    MPI_Send(&cells[1], 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD);
    cells[1] = cells[1] + 1;
#if USE_ghost
    cells[2] = cells[0]; // too early
#endif
    request = MPI_Request_f2c(MPI_Request_c2f(request));
    MPI_Wait(&request, MPI_STATUS_IGNORE);
#elif USE_operation
    MPI_Op op;
    MPI_Op_create(combine, 1, &op);
    MPI_Allreduce(&cells[0], &cells[1], 1, MPI_INT, op, MPI_COMM_WORLD); // never returns
#elif USE_removed
    MPI_Aint address;
    MPI_Address(&rank, &address); // removed
#endif
    MPI_Finalize();
#if USE_clock
    printf("%f", MPI_Wtime());
#endif
}
