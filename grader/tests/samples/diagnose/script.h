// A rank's part in a generated program.
#pragma once

enum { SCRIPT_ROOM = 1200, SCRIPT_REQUESTS = 64 };

typedef enum {
    STEP_SEND, STEP_SSEND, STEP_RSEND, STEP_ISEND, STEP_ISSEND,
    STEP_RECV, STEP_PROBE_RECV, STEP_IRECV,
    STEP_BARRIER, STEP_BCAST, STEP_REDUCE, STEP_GATHER, STEP_ALLTOALL, STEP_IALLREDUCE,
    STEP_WAIT_ALL, STEP_TEST_ALL, STEP_TOUCH, STEP_FORGET,
} StepKind;

typedef struct {
    StepKind kind;
    int peer, tag, count; // the peer may be -1, for any source
    int floats;           // MPI_FLOAT in place of MPI_INT
} Step;
