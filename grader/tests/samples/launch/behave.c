// Behaves as its first argument says. Tests find a line by the name in its comment.
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static int rank, size, value;

static void greet(void) { printf("rank %d of %d\n", rank, size); }
static void receive_first(void) { MPI_Recv(&value, 1, MPI_INT, (rank + 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); } // deadlock
static void crash(void) { *(volatile int *)8 = 1; } // crash
static void spin(void) { for (;;) value++; } // spin
static void flood(void) { for (;;) puts("flood flood flood flood flood flood flood flood"); }
static void chatter(void) { for (;;) MPI_Barrier(MPI_COMM_SELF); }
static void hoard(void) { for (;;) memset(malloc(1 << 20), 1, 1 << 20); }

static void poll_in_vain(void)
{
    for (int found = 0; !found;)
        MPI_Iprobe(0, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
}

static void send_first(void)
{
    static char large[1 << 20];
    MPI_Send(large, sizeof large, MPI_CHAR, 1 - rank, 0, MPI_COMM_WORLD);
    MPI_Recv(large, sizeof large, MPI_CHAR, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void echo(void)
{
    for (int letter; (letter = getchar()) != EOF;)
        putchar(letter);
}

static void describe(void)
{
    struct rlimit stack, core;
    getrlimit(RLIMIT_STACK, &stack);
    getrlimit(RLIMIT_CORE, &core);
    unsigned char *fresh = malloc(100000);
    printf("stack %d core %d heap %d", (int)stack.rlim_cur, (int)core.rlim_cur, fresh[99999]);
}

static void abandon_a_daemon(void)
{
    if (fork() == 0 && setsid() && fork() == 0)
        for (;;) pause();
}

int main(int count, char **arguments)
{
    MPI_Init(&count, &arguments);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
#define IS(name) (strcmp(arguments[1], name) == 0)
    if (IS("greet")) greet();
    if (IS("echo")) echo();
    for (int index = 2; index < count; index++) printf("[%s]", arguments[index]);
    if (IS("deadlock")) receive_first();
    if (IS("unsafe")) send_first();
    if (IS("pair") && rank < 2) MPI_Recv(&value, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == size - 1) {
        if (IS("describe")) describe();
        if (IS("crash")) crash();
        if (IS("spin") || IS("pair")) spin();
        if (IS("flood")) flood();
        if (IS("chatter")) chatter();
        if (IS("hoard")) hoard();
        if (IS("poll")) poll_in_vain();
        if (IS("nap")) usleep(200000);
        if (IS("daemon") || IS("sleep")) abandon_a_daemon();
        if (IS("sleep")) for (puts("asleep");;) pause();
        if (IS("killed")) raise(SIGKILL);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    if (IS("slip away") && rank == size - 1) _exit(0);
    return 0;
}
