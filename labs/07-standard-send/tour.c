// Finds the eager limit: the largest message that MPI_Send lets go before its receive has started.
//
//     mpirun --oversubscribe -n 2 ./tour        (or mpirun -n 2, with two cores free)
//
// Rank 0 sends a message, and then a note that says "my send has returned". Rank 1 puts off its
// receive, and watches for the note. If the note comes, the send cannot have waited.
#include <mpi.h>
#include <stdio.h>
#include <threads.h>

enum {
    MOST_BYTES = 1 << 18,
    PATIENCE = 30 // milliseconds; raise it if a busy machine gives different limits each run
};

enum {
    TAG_DATA,
    TAG_NOTE,
    TAG_VERDICT
};

static char data[MOST_BYTES];

// MPI_Iprobe asks whether a message is waiting, and neither waits for it nor receives it.
static int note_comes(MPI_Comm comm)
{
    int found = 0;
    for (int waited = 0; !found && waited < PATIENCE; waited++) {
        thrd_sleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        MPI_Iprobe(0, TAG_NOTE, comm, &found, MPI_STATUS_IGNORE);
    }
    return found;
}

// Safe either way: rank 1 does receive in the end, and in the order of sending.
static int is_eager(int bytes, int rank, MPI_Comm comm)
{
    int eager;
    if (rank == 0) {
        MPI_Send(data, bytes, MPI_CHAR, 1, TAG_DATA, comm);
        MPI_Send(NULL, 0, MPI_CHAR, 1, TAG_NOTE, comm);
        MPI_Recv(&eager, 1, MPI_INT, 1, TAG_VERDICT, comm, MPI_STATUS_IGNORE);
        printf("%7d bytes: MPI_Send %s\n", bytes, eager ? "returned by itself" : "waited");
    } else {
        eager = note_comes(comm);
        MPI_Recv(data, bytes, MPI_CHAR, 0, TAG_DATA, comm, MPI_STATUS_IGNORE);
        MPI_Recv(NULL, 0, MPI_CHAR, 0, TAG_NOTE, comm, MPI_STATUS_IGNORE);
        MPI_Send(&eager, 1, MPI_INT, 0, TAG_VERDICT, comm);
    }
    return eager;
}

// A binary search. The result is -1 if even an empty message waits.
static int find_limit(int rank, MPI_Comm comm)
{
    int goes = -1, waits = MOST_BYTES + 1;
    while (waits - goes > 1) {
        const int bytes = (goes + waits) / 2;
        if (is_eager(bytes, rank, comm))
            goes = bytes;
        else
            waits = bytes;
    }
    return goes;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size < 2) {
        puts("this needs 2 ranks");
    } else if (rank < 2) {
        const int limit = find_limit(rank, MPI_COMM_WORLD);
        if (rank == 0 && limit < 0)
            puts("every send waited for its receive");
        else if (rank == 0)
            printf("the eager limit here is %s%d bytes\n", limit == MOST_BYTES ? "at least " : "",
                   limit);
    }
    MPI_Finalize();
    return 0;
}
