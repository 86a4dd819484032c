// Runs the Steps that it is given.
#include "script.h"

#include <mpi.h>
#include <stdlib.h>

void script(MPI_Comm comm, const void *input, size_t size, int result)
{
    const Step *steps = input;
    const size_t count = size / sizeof *steps;
    MPI_Request requests[SCRIPT_REQUESTS];
    void **blocks = calloc(2 * count + 1, sizeof *blocks);
    int pending = 0, ranks, done;
    MPI_Comm_size(comm, &ranks);
    for (size_t index = 0; index < count; index++) {
        const Step s = steps[index];
        const size_t room = SCRIPT_ROOM * (s.kind >= STEP_BARRIER ? ranks : 1);
        void *data = blocks[2 * index] = calloc(room, 4), *other = blocks[2 * index + 1] = calloc(room, 4);
        MPI_Datatype type = s.floats ? MPI_FLOAT : MPI_INT;
        MPI_Status status;
        switch (s.kind) {
        case STEP_SEND: MPI_Send(data, s.count, type, s.peer, s.tag, comm); break;
        case STEP_SSEND: MPI_Ssend(data, s.count, type, s.peer, s.tag, comm); break;
        case STEP_RSEND: MPI_Rsend(data, s.count, type, s.peer, s.tag, comm); break;
        case STEP_ISEND: MPI_Isend(data, s.count, type, s.peer, s.tag, comm, &requests[pending++]); break;
        case STEP_ISSEND: MPI_Issend(data, s.count, type, s.peer, s.tag, comm, &requests[pending++]); break;
        case STEP_PROBE_RECV: MPI_Probe(s.peer, s.tag, comm, &status); // and on
        case STEP_RECV: MPI_Recv(data, s.count, type, s.peer, s.tag, comm, &status); break;
        case STEP_IRECV: MPI_Irecv(data, s.count, type, s.peer, s.tag, comm, &requests[pending++]); break;
        case STEP_BARRIER: MPI_Barrier(comm); break;
        case STEP_BCAST: MPI_Bcast(data, s.count, type, s.peer, comm); break;
        case STEP_REDUCE: MPI_Reduce(data, other, s.count, type, MPI_SUM, s.peer, comm); break;
        case STEP_GATHER: MPI_Gather(data, s.count, type, other, s.count, type, s.peer, comm); break;
        case STEP_ALLTOALL: MPI_Alltoall(data, s.count, type, other, s.count, type, comm); break;
        case STEP_IALLREDUCE: MPI_Iallreduce(data, other, s.count, type, MPI_MAX, comm, &requests[pending++]); break;
        case STEP_WAIT_ALL: MPI_Waitall(pending, requests, MPI_STATUSES_IGNORE); pending = 0; break;
        case STEP_TEST_ALL:
            do MPI_Testall(pending, requests, &done, MPI_STATUSES_IGNORE); while (!done);
            pending = 0;
            break;
        case STEP_TOUCH: ++*(int *)blocks[2 * index - 2]; break;
        case STEP_FORGET: pending--; break;
        }
    }
}
