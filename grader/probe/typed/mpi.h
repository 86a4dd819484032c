// Open MPI's own header, plus macros that tell the probe each buffer's C type. They reject a
// little valid C, such as a compound literal for a buffer; mpilab then builds without this file.
#ifndef MPILAB_TYPED_MPI_H
#define MPILAB_TYPED_MPI_H
#pragma GCC system_header

// Otherwise a type is its position in the table of basic types.
enum {
    MPILAB_UNKNOWN = -1,
    MPILAB_POINTER = -2,
    MPILAB_ARRAY = 64 // added for an array of bytes, as against a pointer to some
};

void *mpilab_buffer(int slot, void *address, int type);

#ifndef MPILAB_PROBE
#include_next <mpi.h>

// gcc takes MPI_UNWEIGHTED for an empty array.
#if __GNUC__ >= 11
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif

// Compatible with unsigned, but not with the program's own enums, which are rightly sent as ints.
enum mpilab_unsigned {
    MPILAB_UNSIGNED
};

// clang-format off
#define MPILAB_IS(type, number)                                                                    \
    type *: number, const type *: number, type(*)[]: number, type **: MPILAB_POINTER,
#define MPILAB_BYTES(type) type(*)[]: MPILAB_ARRAY, type(**)[]: MPILAB_ARRAY,
#define MPILAB_BUFFER(slot, buffer)                                                                \
    mpilab_buffer(slot, (void *)(buffer), __extension__ _Generic((buffer),                                   \
        MPILAB_IS(char, 0) MPILAB_IS(signed char, 1) MPILAB_IS(unsigned char, 2)                   \
        MPILAB_IS(short, 3) MPILAB_IS(unsigned short, 4) MPILAB_IS(int, 5)                         \
        enum mpilab_unsigned *: 6, unsigned(*)[]: 6, unsigned **: MPILAB_POINTER,                  \
        MPILAB_IS(long, 7) MPILAB_IS(unsigned long, 8)                                             \
        MPILAB_IS(long long, 9) MPILAB_IS(unsigned long long, 10) MPILAB_IS(float, 11)             \
        MPILAB_IS(double, 12) MPILAB_IS(long double, 13) MPILAB_IS(_Bool, 14)                      \
        default: MPILAB_UNKNOWN) | __extension__ _Generic((__typeof__(buffer) *)0,                 \
        MPILAB_BYTES(char) MPILAB_BYTES(signed char) MPILAB_BYTES(unsigned char) default: 0))
// clang-format on

// Named for the positions of the buffers among the arguments.
#define MPILAB_1(s, ...) MPILAB_BUFFER(0, s), __VA_ARGS__
#define MPILAB_1_2(s, ...) MPILAB_BUFFER(0, s), MPILAB_NEXT(__VA_ARGS__)
#define MPILAB_1_4(s, a, b, ...) MPILAB_BUFFER(0, s), a, b, MPILAB_NEXT(__VA_ARGS__)
#define MPILAB_1_5(s, a, b, c, ...) MPILAB_BUFFER(0, s), a, b, c, MPILAB_NEXT(__VA_ARGS__)
#define MPILAB_1_6(s, a, b, c, d, ...) MPILAB_BUFFER(0, s), a, b, c, d, MPILAB_NEXT(__VA_ARGS__)
#define MPILAB_NEXT(r, ...) MPILAB_BUFFER(1, r), __VA_ARGS__

#define MPI_Send(...) MPI_Send(MPILAB_1(__VA_ARGS__))
#define MPI_Bsend(...) MPI_Bsend(MPILAB_1(__VA_ARGS__))
#define MPI_Ssend(...) MPI_Ssend(MPILAB_1(__VA_ARGS__))
#define MPI_Rsend(...) MPI_Rsend(MPILAB_1(__VA_ARGS__))
#define MPI_Isend(...) MPI_Isend(MPILAB_1(__VA_ARGS__))
#define MPI_Ibsend(...) MPI_Ibsend(MPILAB_1(__VA_ARGS__))
#define MPI_Issend(...) MPI_Issend(MPILAB_1(__VA_ARGS__))
#define MPI_Irsend(...) MPI_Irsend(MPILAB_1(__VA_ARGS__))
#define MPI_Send_init(...) MPI_Send_init(MPILAB_1(__VA_ARGS__))
#define MPI_Bsend_init(...) MPI_Bsend_init(MPILAB_1(__VA_ARGS__))
#define MPI_Ssend_init(...) MPI_Ssend_init(MPILAB_1(__VA_ARGS__))
#define MPI_Rsend_init(...) MPI_Rsend_init(MPILAB_1(__VA_ARGS__))
#define MPI_Recv(...) MPI_Recv(MPILAB_1(__VA_ARGS__))
#define MPI_Irecv(...) MPI_Irecv(MPILAB_1(__VA_ARGS__))
#define MPI_Recv_init(...) MPI_Recv_init(MPILAB_1(__VA_ARGS__))
#define MPI_Mrecv(...) MPI_Mrecv(MPILAB_1(__VA_ARGS__))
#define MPI_Imrecv(...) MPI_Imrecv(MPILAB_1(__VA_ARGS__))
#define MPI_Sendrecv_replace(...) MPI_Sendrecv_replace(MPILAB_1(__VA_ARGS__))
#define MPI_Bcast(...) MPI_Bcast(MPILAB_1(__VA_ARGS__))
#define MPI_Ibcast(...) MPI_Ibcast(MPILAB_1(__VA_ARGS__))
#define MPI_Pack(...) MPI_Pack(MPILAB_1(__VA_ARGS__))
#define MPI_Reduce(...) MPI_Reduce(MPILAB_1_2(__VA_ARGS__))
#define MPI_Ireduce(...) MPI_Ireduce(MPILAB_1_2(__VA_ARGS__))
#define MPI_Allreduce(...) MPI_Allreduce(MPILAB_1_2(__VA_ARGS__))
#define MPI_Iallreduce(...) MPI_Iallreduce(MPILAB_1_2(__VA_ARGS__))
#define MPI_Scan(...) MPI_Scan(MPILAB_1_2(__VA_ARGS__))
#define MPI_Iscan(...) MPI_Iscan(MPILAB_1_2(__VA_ARGS__))
#define MPI_Exscan(...) MPI_Exscan(MPILAB_1_2(__VA_ARGS__))
#define MPI_Iexscan(...) MPI_Iexscan(MPILAB_1_2(__VA_ARGS__))
#define MPI_Reduce_scatter(...) MPI_Reduce_scatter(MPILAB_1_2(__VA_ARGS__))
#define MPI_Ireduce_scatter(...) MPI_Ireduce_scatter(MPILAB_1_2(__VA_ARGS__))
#define MPI_Reduce_scatter_block(...) MPI_Reduce_scatter_block(MPILAB_1_2(__VA_ARGS__))
#define MPI_Ireduce_scatter_block(...) MPI_Ireduce_scatter_block(MPILAB_1_2(__VA_ARGS__))
#define MPI_Reduce_local(...) MPI_Reduce_local(MPILAB_1_2(__VA_ARGS__))
#define MPI_Gather(...) MPI_Gather(MPILAB_1_4(__VA_ARGS__))
#define MPI_Igather(...) MPI_Igather(MPILAB_1_4(__VA_ARGS__))
#define MPI_Gatherv(...) MPI_Gatherv(MPILAB_1_4(__VA_ARGS__))
#define MPI_Igatherv(...) MPI_Igatherv(MPILAB_1_4(__VA_ARGS__))
#define MPI_Scatter(...) MPI_Scatter(MPILAB_1_4(__VA_ARGS__))
#define MPI_Iscatter(...) MPI_Iscatter(MPILAB_1_4(__VA_ARGS__))
#define MPI_Allgather(...) MPI_Allgather(MPILAB_1_4(__VA_ARGS__))
#define MPI_Iallgather(...) MPI_Iallgather(MPILAB_1_4(__VA_ARGS__))
#define MPI_Allgatherv(...) MPI_Allgatherv(MPILAB_1_4(__VA_ARGS__))
#define MPI_Iallgatherv(...) MPI_Iallgatherv(MPILAB_1_4(__VA_ARGS__))
#define MPI_Alltoall(...) MPI_Alltoall(MPILAB_1_4(__VA_ARGS__))
#define MPI_Ialltoall(...) MPI_Ialltoall(MPILAB_1_4(__VA_ARGS__))
#define MPI_Neighbor_allgather(...) MPI_Neighbor_allgather(MPILAB_1_4(__VA_ARGS__))
#define MPI_Ineighbor_allgather(...) MPI_Ineighbor_allgather(MPILAB_1_4(__VA_ARGS__))
#define MPI_Neighbor_allgatherv(...) MPI_Neighbor_allgatherv(MPILAB_1_4(__VA_ARGS__))
#define MPI_Ineighbor_allgatherv(...) MPI_Ineighbor_allgatherv(MPILAB_1_4(__VA_ARGS__))
#define MPI_Neighbor_alltoall(...) MPI_Neighbor_alltoall(MPILAB_1_4(__VA_ARGS__))
#define MPI_Ineighbor_alltoall(...) MPI_Ineighbor_alltoall(MPILAB_1_4(__VA_ARGS__))
#define MPI_Unpack(...) MPI_Unpack(MPILAB_1_4(__VA_ARGS__))
#define MPI_Scatterv(...) MPI_Scatterv(MPILAB_1_5(__VA_ARGS__))
#define MPI_Iscatterv(...) MPI_Iscatterv(MPILAB_1_5(__VA_ARGS__))
#define MPI_Alltoallv(...) MPI_Alltoallv(MPILAB_1_5(__VA_ARGS__))
#define MPI_Ialltoallv(...) MPI_Ialltoallv(MPILAB_1_5(__VA_ARGS__))
#define MPI_Neighbor_alltoallv(...) MPI_Neighbor_alltoallv(MPILAB_1_5(__VA_ARGS__))
#define MPI_Ineighbor_alltoallv(...) MPI_Ineighbor_alltoallv(MPILAB_1_5(__VA_ARGS__))
#define MPI_Sendrecv(...) MPI_Sendrecv(MPILAB_1_6(__VA_ARGS__))
#endif
#endif
