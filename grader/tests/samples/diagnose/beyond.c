// Gets 42 to rank 0 by one of the parts of MPI that the probe does not follow.
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>

static int rank, value;

#ifdef USE_threads
static void *receive(void *unused)
{
    MPI_Recv(&value, 1, MPI_INT, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return unused;
}
#endif

int main(int argc, char **argv)
{
    int provided, answer = 42;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Request request;
#if defined USE_window
    MPI_Win window;
    MPI_Win_create(&value, sizeof value, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_fence(0, window);
    if (rank == 1)
        MPI_Put(&answer, 1, MPI_INT, 0, 0, 1, MPI_INT, window);
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
#elif defined USE_file
    MPI_File file;
    MPI_File_open(MPI_COMM_WORLD, "shared.bin", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    MPI_File_write_at_all(file, 4 * rank, &answer, 1, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_iread_at(file, 4 * rank, &value, 1, MPI_INT, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
#elif defined USE_bridge
    MPI_Comm bridge;
    MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, 1 - rank, 0, &bridge);
    MPI_Ibcast(rank ? &answer : &value, 1, MPI_INT, rank ? MPI_ROOT : 0, bridge, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Comm_free(&bridge);
#elif defined USE_spawn
    MPI_Comm family;
    MPI_Comm_get_parent(&family);
    if (family != MPI_COMM_NULL) {
        MPI_Send(&answer, 1, MPI_INT, 0, 0, family);
    } else {
        MPI_Comm_spawn(argv[0], MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &family, MPI_ERRCODES_IGNORE);
        if (rank == 0)
            MPI_Recv(&value, 1, MPI_INT, 0, 0, family, MPI_STATUS_IGNORE);
    }
    MPI_Comm_disconnect(&family);
#else
    pthread_t thread;
    pthread_create(&thread, NULL, receive, NULL);
    MPI_Ssend(&answer, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
    pthread_join(thread, NULL);
#endif
    (void)request;
    printf("got %d\n", value);
    return MPI_Finalize();
}
