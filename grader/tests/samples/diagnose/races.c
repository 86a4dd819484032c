// Programs in which MPI has a choice, some of which depend on it.
#include "case.h"

// 3 none
CASE(wildcards_ordered_by_a_barrier) {
    int value = rank;
    if (rank == 1) MPI_Send(&value, 1, MPI_INT, 0, 0, comm);
    if (rank == 0) { MPI_Recv(&value, 1, MPI_INT, ANY, 0, comm, IGNORE); assert(value == 1); }
    MPI_Barrier(comm);
    if (rank == 2) MPI_Send(&value, 1, MPI_INT, 0, 0, comm);
    if (rank == 0) MPI_Recv(&value, 1, MPI_INT, ANY, 0, comm, IGNORE);
}

// 3 none
CASE(wildcard_settled_by_a_later_receive) {
    int first, second, value = rank; MPI_Request request;
    if (rank == 0) {
        MPI_Irecv(&first, 1, MPI_INT, ANY, 0, comm, &request);
        MPI_Recv(&second, 1, MPI_INT, 1, 0, comm, IGNORE);
        MPI_Send(&second, 1, MPI_INT, 2, 0, comm);
        MPI_Wait(&request, IGNORE);
        MPI_Recv(&second, 1, MPI_INT, 2, 0, comm, IGNORE);
        return;
    }
    if (rank == 1) MPI_Send(&value, 1, MPI_INT, 0, 0, comm);
    else MPI_Recv(&value, 1, MPI_INT, 0, 0, comm, IGNORE);
    MPI_Send(&value, 1, MPI_INT, 0, 0, comm);
}

// 3 message-race "deadlock"
CASE(wildcard_steals_a_named_message) {
    int value = rank;
    if (rank > 0) { MPI_Send(&value, 1, MPI_INT, 0, 0, comm); return; }
    MPI_Recv(&value, 1, MPI_INT, ANY, 0, comm, IGNORE); // here
    MPI_Recv(&value, 1, MPI_INT, 2, 0, comm, IGNORE);
}

// 3 message-race "crash"
CASE(waitany_taken_as_in_order) {
    int values[2], index; MPI_Request requests[2];
    if (rank > 0) { MPI_Send(&rank, 1, MPI_INT, 0, 0, comm); return; }
    for (int from = 0; from < 2; from++)
        MPI_Irecv(&values[from], 1, MPI_INT, from + 1, 0, comm, &requests[from]);
    MPI_Waitany(2, requests, &index, IGNORE); // here
    assert(index == 0);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

// True on rank 0, which then has a receive pending from each of ranks 1 and 2.
static int gathers(int values[2], MPI_Request requests[2], int rank, MPI_Comm comm) {
    if (rank > 0) MPI_Send(&rank, 1, MPI_INT, 0, 0, comm);
    for (int from = 0; rank == 0 && from < 2; from++)
        MPI_Irecv(&values[from], 1, MPI_INT, from + 1, 0, comm, &requests[from]);
    return rank == 0;
}

// 3 message-race "go by the count"
CASE(waitsome_taken_as_waitall) {
    int values[2], indices[2], count; MPI_Request requests[2];
    if (!gathers(values, requests, rank, comm)) return;
    MPI_Waitsome(2, requests, &count, indices, MPI_STATUSES_IGNORE); // here
    assert(count == 2);
}

// 3 message-race "several requests at once"
CASE(waitsome_taken_as_waitany) {
    int values[2], indices[2], count, total = 0; MPI_Request requests[2];
    if (!gathers(values, requests, rank, comm)) return;
    for (int turn = 0; turn < 2; turn++) {
        MPI_Waitsome(2, requests, &count, indices, MPI_STATUSES_IGNORE); // here
        total += values[indices[0]];
    }
    assert(total == 3);
}

// 3 message-race "crash"
CASE(testany_taken_as_in_order) {
    int values[2], index, flag = 0; MPI_Request requests[2];
    if (!gathers(values, requests, rank, comm)) return;
    while (!flag) MPI_Testany(2, requests, &index, &flag, IGNORE); // here
    assert(index == 0);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

// 3 message-race "crash"
CASE(testsome_taken_as_testall) {
    int values[2], indices[2], count = 0; MPI_Request requests[2];
    if (!gathers(values, requests, rank, comm)) return;
    while (count == 0) MPI_Testsome(2, requests, &count, indices, MPI_STATUSES_IGNORE); // here
    assert(count == 2);
}

// 3 none
CASE(some_and_any_by_their_results) {
    for (int form = 0; form < 3; form++) {
        int values[2], indices[2], count, total = 0; MPI_Request requests[2]; MPI_Status statuses[2];
        if (!gathers(values, requests, rank, comm)) continue;
        for (int left = 2; left > 0; left -= count) {
            if (form == 0) MPI_Waitsome(2, requests, &count, indices, statuses);
            if (form == 1) MPI_Testsome(2, requests, &count, indices, statuses);
            if (form == 2) MPI_Testany(2, requests, indices, &count, statuses);
            assert(form < 2 || count || indices[0] == MPI_UNDEFINED);
            for (int place = 0; place < count; place++) {
                assert(statuses[place].MPI_SOURCE == indices[place] + 1);
                total += values[indices[place]];
            }
        }
        assert(total == 3);
    }
}

// 3 none
CASE(waitsome_whose_second_needs_the_first) {
    int values[2], indices[2], count; MPI_Request requests[2];
    if (rank == 2) MPI_Recv(NULL, 0, MPI_INT, 0, 1, comm, IGNORE);
    if (!gathers(values, requests, rank, comm)) return;
    MPI_Waitsome(2, requests, &count, indices, MPI_STATUSES_IGNORE);
    assert(count == 1 && indices[0] == 0);
    MPI_Send(NULL, 0, MPI_INT, 2, 1, comm);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

// 3 message-race "crash"
CASE(persistent_wildcard_taken_as_in_order) {
    int value = rank; MPI_Request request;
    if (rank > 0) { MPI_Send(&value, 1, MPI_INT, 0, 0, comm); return; }
    MPI_Recv_init(&value, 1, MPI_INT, ANY, 0, comm, &request);
    for (int from = 1; from < 3; from++) {
        MPI_Start(&request); // here
        MPI_Wait(&request, IGNORE);
        assert(value == from);
    }
    MPI_Request_free(&request);
}

// 3 none
CASE(claims_both_before_receiving) {
    int value = rank, flag; MPI_Message messages[2];
    if (rank > 0) { MPI_Send(&value, 1, MPI_INT, 0, 0, comm); return; }
    for (int turn = 0; turn < 2; turn++)
        do MPI_Improbe(ANY, 0, comm, &flag, &messages[turn], IGNORE); while (!flag);
    for (int turn = 0; turn < 2; turn++) MPI_Mrecv(&value, 1, MPI_INT, &messages[turn], IGNORE);
}

// 2 request-leak
CASE(one_test_taken_as_a_wait) {
    static int value; int flag; MPI_Request request;
    if (rank == 0) { MPI_Recv(&value, 1, MPI_INT, 1, 0, comm, IGNORE); return; }
    MPI_Isend(&value, 1, MPI_INT, 0, 0, comm, &request); // here
    MPI_Test(&request, &flag, IGNORE);
}

// 2 none
CASE(one_test_and_then_a_wait) {
    int values[2] = {0}, flag, index; MPI_Request requests[2];
    MPI_Irecv(&values[0], 1, MPI_INT, MPI_PROC_NULL, 0, comm, &requests[0]);
    MPI_Test(&requests[0], &flag, IGNORE);
    assert(flag);
    MPI_Irecv(&values[0], 1, MPI_INT, peer, 0, comm, &requests[0]);
    MPI_Isend(&values[1], 1, MPI_INT, peer, 0, comm, &requests[1]);
    MPI_Testany(2, requests, &index, &flag, IGNORE);
    assert(flag || index == MPI_UNDEFINED);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

// 2 none
CASE(one_test_after_the_answer) {
    int value = 0, flag; MPI_Request request;
    MPI_Isend(&rank, 1, MPI_INT, peer, 0, comm, &request);
    MPI_Recv(&value, 1, MPI_INT, peer, 0, comm, IGNORE);
    MPI_Barrier(comm);
    MPI_Test(&request, &flag, IGNORE);
    MPI_Isend(&rank, 1, MPI_INT, peer, 0, comm, &request);
    MPI_Test(&request, &flag, IGNORE);
    MPI_Recv(&value, 1, MPI_INT, peer, 0, comm, IGNORE);
    MPI_Wait(&request, IGNORE);
}
