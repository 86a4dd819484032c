// A small program for trying your functions by hand: make run N=4
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>

static void send_everything(int rank, MPI_Comm comm)
{
    const int numbers[] = {rank, 10 * rank, 100 * rank};
    if (rank == 1) {
        const double readings[] = {18.5, 21.5};
        MPI_Send(readings, 2, MPI_DOUBLE, 0, TAG_READINGS, comm);
        MPI_Send(numbers, 3, MPI_INT, 0, TAG_MATCHES, comm);
    }
    MPI_Send("all is well", rank % 2 ? 11 : 3, MPI_CHAR, 0, TAG_REPORT, comm);
    // Keeps the votes back until rank 0 has all the reports.
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
    MPI_Send(numbers, 3, MPI_INT, 0, rank % 2, comm);
    MPI_Send(NULL, 0, MPI_INT, 0, TAG_CLOSED, comm);
}

static void receive_everything(int size, MPI_Comm comm)
{
    printf("mean reading: %g\n", mean_reading(1, comm));
    int n, votes[2] = {0};
    free(receive_matches(1, &n, comm));
    printf("%d matches\n", n);

    char **reports = calloc(size, sizeof *reports);
    collect_reports(reports, comm);
    for (int other = 1; other < size; other++) {
        printf("rank %d reports: %s\n", other, reports[other] ? reports[other] : "(nothing)");
        free(reports[other]);
        MPI_Send(NULL, 0, MPI_INT, other, 0, comm);
    }
    free(reports);

    count_votes(votes, 2, comm);
    printf("votes: %d and %d\n", votes[0], votes[1]);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size < 2)
        puts("this needs at least 2 ranks");
    else if (rank == 0)
        receive_everything(size, MPI_COMM_WORLD);
    else
        send_everything(rank, MPI_COMM_WORLD);
    MPI_Finalize();
    return 0;
}
