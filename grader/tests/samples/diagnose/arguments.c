// Arguments that are wrong in themselves, or that ranks must give alike.
#include "case.h"

// 1 invalid-argument "never set as the status"
CASE(status_pointer_was_never_set) {
    MPI_Status *status;
    MPI_Recv(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, comm, status); // here
}

// 1 invalid-argument "with &"
CASE(rank_without_its_address) {
    int own = 3;
    MPI_Comm_rank(comm, (int *)(size_t)own); // here
}

// 1 invalid-argument "address of one"
CASE(request_without_its_address) {
    MPI_Request request;
    MPI_Ibarrier(comm, &request);
    MPI_Wait((MPI_Request *)request, IGNORE); // here
}

// 1 invalid-argument "no call has filled in"
CASE(counts_an_unset_status) {
    MPI_Status status; int count;
    MPI_Get_count(&status, MPI_INT, &count); // here
}

// 2 invalid-argument "set the sizes"
CASE(dimensions_were_never_set) {
    int sizes[2];
    MPI_Dims_create(size, 2, sizes); // here
}

// 1 invalid-argument "grid of 4, not 8"
CASE(dimensions_fall_short) {
    MPI_Dims_create(8, 2, (int[]){2, 2}); // here
}

// 2 invalid-argument "periods that were never set"
CASE(periods_were_never_set) {
    int periods[1]; MPI_Comm line;
    MPI_Cart_create(comm, 1, &size, periods, 0, &line); // here
}

// 2 invalid-argument "neighbour"
CASE(edge_leaves_the_graph) {
    MPI_Comm graph;
    MPI_Graph_create(comm, 2, (int[]){1, 2}, (int[]){1, 2}, 0, &graph); // here
}

// 3 collective-mismatch "source"
CASE(edge_has_one_end) {
    int next = (rank + 1) % size; MPI_Comm graph;
    MPI_Dist_graph_create_adjacent(comm, 1, &next, MPI_UNWEIGHTED, 1, &next, MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &graph); // here
}

// 4 collective-mismatch "one shape"
CASE(rows_meet_columns) {
    MPI_Comm grid, part;
    MPI_Cart_create(comm, 2, (int[]){2, 2}, (int[]){0, 0}, 0, &grid);
    MPI_Cart_sub(grid, (int[]){rank % 2, 1 - rank % 2}, &part); // here
}

// 3 collective-mismatch "another group"
CASE(groups_overlap) {
    MPI_Group all, pair; MPI_Comm made;
    MPI_Comm_group(comm, &all);
    MPI_Group_incl(all, 2, rank ? (int[]){1, 2} : (int[]){0, 1}, &pair);
    MPI_Comm_create(comm, pair, &made); // here
}

// 2 invalid-argument "last rank of a range"
CASE(range_ends_past_the_group) {
    MPI_Group all, some;
    MPI_Comm_group(comm, &all);
    MPI_Group_range_incl(all, 1, (int[][3]){{0, size, 1}}, &some); // here
}

// 4 invalid-argument "numbers its own members"
CASE(world_rank_in_a_part) {
    MPI_Comm half;
    MPI_Comm_split(comm, rank / 2, 0, &half);
    MPI_Bcast(&rank, 1, MPI_INT, 3, half); // here
}

// 2 collective-mismatch "MPI_IN_PLACE on rank 0"
CASE(in_place_on_one_rank) {
    int value = 1, total = 1;
    MPI_Allreduce(rank ? &value : MPI_IN_PLACE, &total, 1, MPI_INT, MPI_SUM, comm); // here
}

// 2 collective-mismatch "4 MPI_INT to each rank"
CASE(scatters_the_total) {
    int all[8] = {0}, own[2];
    MPI_Scatter(all, 4, MPI_INT, own, 2, MPI_INT, 0, comm); // here
}

// 2 invalid-argument "number 0 was never set"
CASE(first_displacement_was_never_set) {
    int places[2], all[2];
    places[1] = 1;
    MPI_Allgatherv(&rank, 1, MPI_INT, all, (int[]){1, 1}, places, MPI_INT, comm); // here
}

// 1 invalid-argument "whole addresses"
CASE(displacements_are_addresses) {
    double value = 0; MPI_Aint place; MPI_Datatype type;
    MPI_Get_address(&value, &place);
    MPI_Type_create_hindexed(1, (int[]){1}, &place, MPI_DOUBLE, &type); MPI_Type_commit(&type);
    MPI_Bcast(&value, 1, type, 0, comm); // here
}

// 2 deadlock "destination comes before the tag"
CASE(destination_and_tag_swapped) {
    if (rank == 0) MPI_Send(&rank, 1, MPI_INT, 0, 1, comm); // here
    else MPI_Recv(&rank, 1, MPI_INT, 0, 0, comm, IGNORE);
}

// 2 none
CASE(walks_through_doubles_by_bytes) {
    double values[3] = {0};
    for (int place = 0; place < 3; place++)
        MPI_Bcast((char *)values + place * sizeof *values, 1, MPI_DOUBLE, 0, comm);
}

// 2 type-mismatch "buffer of char"
CASE(text_as_ints) {
    char text[16] = "";
    MPI_Bcast(text, 4, MPI_INT, 0, comm); // here
}

// 2 crash "read-only"
CASE(receives_into_a_literal) {
    char *text = "text", other[5] = "more";
    MPI_Bcast(rank ? text : other, 5, MPI_CHAR, 0, comm); // here
}

// 1 invalid-argument "no datatype"
CASE(crashes_in_place_of_an_error_code) {
    MPI_Datatype type;
    MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    MPI_Type_contiguous(1, (MPI_Datatype)8, &type); // here
}
