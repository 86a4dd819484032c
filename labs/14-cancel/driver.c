#include "kit/driver.h"
#include "cancel.h"
#include "kit/work.h"

enum {
    MOST_LOOKS = 100
};

TASK(remote_sum)
{
    put_value("sum", remote_sum(in_array(double, "values"), in_int("n"), comm));
}

static void read_mail(MPI_Comm comm)
{
    const int length = in_int("length");
    int *sender = out_array(int, "sender", 1), unread;
    char *text = NULL;
    MPI_Probe(in_int("from"), TAG_MAIL, comm, MPI_STATUS_IGNORE);
    for (int look = 0; look < MOST_LOOKS && !text; look++)
        text = check_mail(sender, comm);
    put_owned_text("text", text);
    MPI_Iprobe(in_int("from"), TAG_MAIL, comm, &unread, MPI_STATUS_IGNORE);
    if (unread)
        MPI_Recv(out_array(char, "unread", length), length, MPI_CHAR, in_int("from"), TAG_MAIL,
                 comm, MPI_STATUS_IGNORE);
    put_value("messages left unread", unread);
}

TASK(check_mail)
{
    int sender;
    if (rank == 0)
        put_value("finds mail where there is none", check_mail(&sender, comm) != NULL);
    MPI_Barrier(comm);
    if (rank == 0)
        read_mail(comm);
    else if (rank == in_int("from"))
        MPI_Send(in_text("letter"), in_int("length"), MPI_CHAR, 0, TAG_MAIL, comm);
}

TASK(close_auction)
{
    int *bids = in_array(int, "bids"), pending = 0;
    MPI_Request offers[p];
    for (int bidder = 0; rank == 0 && bidder < p - 1; bidder++)
        MPI_Irecv(&bids[bidder], 1, MPI_INT, bidder + 1, 0, comm, &offers[bidder]);
    if (in_count("bid") > 0)
        MPI_Ssend(in_array(int, "bid"), 1, MPI_INT, 0, 0, comm);
    MPI_Barrier(comm);
    if (rank > 0)
        return;
    close_auction(offers, bids, p - 1);
    for (int bidder = 0; bidder < p - 1; bidder++)
        if (offers[bidder] != MPI_REQUEST_NULL) {
            pending++;
            // Open MPI crashes on a second cancel, so see first whether the student has made one.
            int finished;
            MPI_Test(&offers[bidder], &finished, MPI_STATUS_IGNORE);
            if (!finished)
                MPI_Cancel(&offers[bidder]);
            MPI_Wait(&offers[bidder], MPI_STATUS_IGNORE);
        }
    put_value("requests left pending", pending);
}

static int foreign_keys;

// Chance would decide whether the news comes during a search. So in one case the other rank's first
// key lasts until the finder has told it and entered its barrier, which this barrier matches. The
// finder makes up for that once it has returned.
static MPI_Comm owed_barrier;

static void pay_barrier(void)
{
    if (owed_barrier != MPI_COMM_NULL)
        MPI_Barrier(owed_barrier);
    owed_barrier = MPI_COMM_NULL;
}

static bool fits(int key)
{
    if (in_int("rank") > 0)
        pay_barrier();
    lab_work(10);
    foreign_keys += key % in_int("p") != in_int("rank") || key >= in_int("keys");
    return key == in_int("key");
}

TASK(find_key)
{
    foreign_keys = 0;
    owed_barrier = p == 2 && in_int("key") == 0 ? comm : MPI_COMM_NULL;
    put_value("found", find_key(in_int("keys"), fits, comm));
    pay_barrier();
    put_value("keys tried that are not its own", foreign_keys);
}
