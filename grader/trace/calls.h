// The table of MPI calls. It names them in the trace, tells the model how each one blocks and
// moves data, and tells the launcher which calls the probe knows.
#pragma once

#include <stdbool.h>

// A call's position here is its number in stored traces, so new rows go at the very end.
//   ONE(name, kind)                                  a call with one form
//   SEND(blocking, nonblocking, mode)                the persistent form is blocking##_init
//   COLLECTIVE(blocking, nonblocking, flow, sends, receives, reduces)              likewise
// clang-format off
#define CALL_TABLE(ONE, SEND, COLLECTIVE)                                                          \
    ONE(Work, WORK) ONE(Init, INIT) ONE(Init_thread, INIT) ONE(Finalize, FINALIZE)                 \
    ONE(Abort, ABORT)                                                                              \
    SEND(Send, Isend, STANDARD) SEND(Bsend, Ibsend, BUFFERED)                                      \
    SEND(Ssend, Issend, SYNCHRONOUS) SEND(Rsend, Irsend, READY)                                    \
    ONE(Recv, TRANSFER) ONE(Irecv, BEGIN) ONE(Recv_init, PREPARE)                                  \
    ONE(Sendrecv, TRANSFER) ONE(Sendrecv_replace, TRANSFER)                                        \
    ONE(Probe, TRANSFER) ONE(Iprobe, POLL_ALL) ONE(Mprobe, TRANSFER) ONE(Improbe, POLL_ALL)        \
    ONE(Mrecv, TRANSFER) ONE(Imrecv, BEGIN)                                                        \
    ONE(Buffer_attach, LOCAL) ONE(Buffer_detach, TRANSFER)                                         \
    ONE(Start, BEGIN) ONE(Startall, BEGIN)                                                         \
    ONE(Wait, WAIT_ALL) ONE(Waitall, WAIT_ALL) ONE(Waitany, WAIT_ANY) ONE(Waitsome, WAIT_ANY)      \
    ONE(Test, POLL_ALL) ONE(Testall, POLL_ALL) ONE(Testany, POLL_ANY) ONE(Testsome, POLL_ANY)      \
    ONE(Request_get_status, POLL_ALL) ONE(Request_free, LOCAL) ONE(Cancel, LOCAL)                  \
    COLLECTIVE(Barrier, Ibarrier, BARRIER, NONE, NONE, false)                                      \
    COLLECTIVE(Bcast, Ibcast, FROM_ROOT, ONE, ONE, false)                                          \
    COLLECTIVE(Gather, Igather, TO_ROOT, ONE, EACH, false)                                         \
    COLLECTIVE(Gatherv, Igatherv, TO_ROOT, ONE, EACH, false)                                       \
    COLLECTIVE(Scatter, Iscatter, FROM_ROOT, EACH, ONE, false)                                     \
    COLLECTIVE(Scatterv, Iscatterv, FROM_ROOT, EACH, ONE, false)                                   \
    COLLECTIVE(Allgather, Iallgather, ALL, ONE, EACH, false)                                       \
    COLLECTIVE(Allgatherv, Iallgatherv, ALL, ONE, EACH, false)                                     \
    COLLECTIVE(Alltoall, Ialltoall, ALL, EACH, EACH, false)                                        \
    COLLECTIVE(Alltoallv, Ialltoallv, ALL, EACH, EACH, false)                                      \
    COLLECTIVE(Alltoallw, Ialltoallw, ALL, EACH, EACH, false)                                      \
    COLLECTIVE(Reduce, Ireduce, TO_ROOT, ONE, ONE, true)                                           \
    COLLECTIVE(Allreduce, Iallreduce, ALL, ONE, ONE, true)                                         \
    COLLECTIVE(Reduce_scatter, Ireduce_scatter, ALL, EACH, ONE, true)                              \
    COLLECTIVE(Reduce_scatter_block, Ireduce_scatter_block, ALL, EACH, ONE, true)                  \
    COLLECTIVE(Scan, Iscan, PREFIX, ONE, ONE, true)                                                \
    COLLECTIVE(Exscan, Iexscan, EXCLUSIVE_PREFIX, ONE, ONE, true)                                  \
    COLLECTIVE(Neighbor_allgather, Ineighbor_allgather, NEIGHBORS, ONE, EACH, false)               \
    COLLECTIVE(Neighbor_allgatherv, Ineighbor_allgatherv, NEIGHBORS, ONE, EACH, false)             \
    COLLECTIVE(Neighbor_alltoall, Ineighbor_alltoall, NEIGHBORS, EACH, EACH, false)                \
    COLLECTIVE(Neighbor_alltoallv, Ineighbor_alltoallv, NEIGHBORS, EACH, EACH, false)              \
    COLLECTIVE(Neighbor_alltoallw, Ineighbor_alltoallw, NEIGHBORS, EACH, EACH, false)              \
    ONE(Comm_dup, CONSTRUCT) ONE(Comm_dup_with_info, CONSTRUCT) ONE(Comm_split, CONSTRUCT)         \
    ONE(Comm_split_type, CONSTRUCT) ONE(Comm_create, CONSTRUCT) ONE(Comm_create_group, CONSTRUCT)  \
    ONE(Cart_create, CONSTRUCT) ONE(Cart_sub, CONSTRUCT) ONE(Graph_create, CONSTRUCT)              \
    ONE(Dist_graph_create, CONSTRUCT) ONE(Dist_graph_create_adjacent, CONSTRUCT)                   \
    ONE(Comm_free, LOCAL) ONE(Comm_rank, QUERY) ONE(Comm_size, QUERY) ONE(Comm_compare, QUERY)     \
    ONE(Comm_get_attr, QUERY) ONE(Comm_set_name, QUERY) ONE(Comm_get_name, QUERY)                  \
    ONE(Comm_set_errhandler, LOCAL) ONE(Comm_get_errhandler, QUERY) ONE(Comm_test_inter, QUERY)    \
    ONE(Cart_rank, QUERY) ONE(Cart_coords, QUERY) ONE(Cart_shift, QUERY) ONE(Cart_get, QUERY)      \
    ONE(Cartdim_get, QUERY) ONE(Dims_create, QUERY) ONE(Topo_test, QUERY)                          \
    ONE(Graph_neighbors, QUERY) ONE(Graph_neighbors_count, QUERY)                                  \
    ONE(Dist_graph_neighbors, QUERY) ONE(Dist_graph_neighbors_count, QUERY)                        \
    ONE(Comm_group, LOCAL) ONE(Group_incl, LOCAL) ONE(Group_excl, LOCAL)                           \
    ONE(Group_range_incl, LOCAL) ONE(Group_range_excl, LOCAL) ONE(Group_union, LOCAL)              \
    ONE(Group_intersection, LOCAL) ONE(Group_difference, LOCAL) ONE(Group_free, LOCAL)             \
    ONE(Group_size, QUERY) ONE(Group_rank, QUERY) ONE(Group_compare, QUERY)                        \
    ONE(Group_translate_ranks, QUERY)                                                              \
    ONE(Type_contiguous, LOCAL) ONE(Type_vector, LOCAL) ONE(Type_create_hvector, LOCAL)            \
    ONE(Type_indexed, LOCAL) ONE(Type_create_hindexed, LOCAL)                                      \
    ONE(Type_create_indexed_block, LOCAL) ONE(Type_create_hindexed_block, LOCAL)                   \
    ONE(Type_create_struct, LOCAL) ONE(Type_create_subarray, LOCAL)                                \
    ONE(Type_create_resized, LOCAL) ONE(Type_dup, LOCAL) ONE(Type_commit, LOCAL)                   \
    ONE(Type_free, LOCAL) ONE(Type_size, QUERY) ONE(Type_get_extent, QUERY)                        \
    ONE(Get_address, QUERY) ONE(Pack, QUERY) ONE(Unpack, QUERY) ONE(Pack_size, QUERY)              \
    ONE(Op_create, LOCAL) ONE(Op_free, LOCAL) ONE(Reduce_local, QUERY)                             \
    ONE(Get_count, QUERY) ONE(Get_elements, QUERY) ONE(Test_cancelled, QUERY)                      \
    ONE(Wtime, QUERY) ONE(Wtick, QUERY) ONE(Get_processor_name, QUERY)                             \
    ONE(Initialized, QUERY) ONE(Finalized, QUERY)

typedef enum {
#define ONE(name, kind) CALL_##name,
#define FORMS(blocking, nonblocking, ...) CALL_##blocking, CALL_##nonblocking, CALL_##blocking##_init,
    CALL_TABLE(ONE, FORMS, FORMS)
#undef ONE
#undef FORMS
    CALL_COUNT,
    CALL_NONE = 0xffff,
} CallId;
// clang-format on

typedef enum {
    KIND_WORK, // not MPI's: a lab's computation, in units
    KIND_INIT,
    KIND_FINALIZE,
    KIND_ABORT,
    KIND_TRANSFER,  // posts operations and waits for them: every blocking call
    KIND_BEGIN,     // posts operations and returns
    KIND_PREPARE,   // makes an inactive persistent request
    KIND_WAIT_ALL,  // waits for every operation that it names
    KIND_WAIT_ANY,  // waits for at least one
    KIND_POLL_ALL,  // as WAIT_ALL, but returns in vain where that would block
    KIND_POLL_ANY,  // as WAIT_ANY, likewise
    KIND_CONSTRUCT, // makes a communicator, collectively
    KIND_LOCAL,
    KIND_QUERY, // changes nothing in MPI, so is recorded only once for each call site
} CallKind;

typedef enum {
    MODE_STANDARD,
    MODE_BUFFERED,
    MODE_SYNCHRONOUS,
    MODE_READY,
} SendMode;

// What a buffered message takes beyond its data: MPI_BSEND_OVERHEAD in Open MPI.
enum {
    BSEND_OVERHEAD = 128
};

// Which ranks' data reaches which, in a collective.
typedef enum {
    FLOW_NONE, // not a collective
    FLOW_BARRIER,
    FLOW_FROM_ROOT,
    FLOW_TO_ROOT,
    FLOW_ALL,
    FLOW_PREFIX,
    FLOW_EXCLUSIVE_PREFIX,
    FLOW_NEIGHBORS,
} Flow;

// Whether a collective's buffer is one block, or holds a block for each peer.
typedef enum {
    BLOCKS_NONE,
    BLOCKS_ONE,
    BLOCKS_EACH,
} BlockShape;

typedef struct {
    const char *name; // "MPI_Isend"
    CallKind kind;
    CallId family; // the blocking form of a send or collective; otherwise the call itself
    SendMode mode;
    Flow flow;
    BlockShape sends, receives;
    bool reduces;
} CallInfo;

extern const CallInfo call_table[CALL_COUNT];

// Accepts "MPI_Send" and "MPIX_Bcast_init". CALL_NONE if the table lacks the call.
CallId call_find(const char *name);

static inline const char *call_name(CallId call)
{
    return call < CALL_COUNT ? call_table[call].name : "";
}

static inline bool call_polls(CallId call)
{
    return call_table[call].kind == KIND_POLL_ALL || call_table[call].kind == KIND_POLL_ANY;
}

static inline bool call_takes_any(CallId call)
{
    return call_table[call].kind == KIND_WAIT_ANY || call_table[call].kind == KIND_POLL_ANY;
}

static inline bool call_takes_several(CallId call)
{
    return call == CALL_Waitsome || call == CALL_Testsome;
}

static inline bool call_has_root(CallId call)
{
    return call_table[call].flow == FLOW_FROM_ROOT || call_table[call].flow == FLOW_TO_ROOT;
}
