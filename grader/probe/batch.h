// The requests that the call in progress names, translated for Open MPI.
#pragma once

#include "probe/request.h"

typedef struct {
    int count;
    MPI_Request *handles, *real;
    Request **requests; // NULL where the handle is null or foreign
    MPI_Status *statuses;
    size_t real_capacity, request_capacity, status_capacity;
    uint32_t awaited; // how many are under way in the model
} Batch;

extern Batch batch;

bool batch_gather(int count, MPI_Request handles[]); // false if the arguments were refused

// Gathers for a wait or test. Returns the statuses to give Open MPI, or NULL if it must have the
// program's own arguments.
MPI_Status *batch_begin(int count, MPI_Request handles[], MPI_Status *given, int statuses);

// These record what the call awaits: before a wait, and after a test.
void batch_block(void);
void batch_polled(bool success);

// These give the program its data and handles, and leave the call.
int batch_complete_all(const MPI_Status *statuses, int result);
int batch_complete_some(int count, const int *indices, const MPI_Status *statuses, int result);

// For a call that may complete any of its requests. The first lists those that the plan wants,
// `most` at most, and counts them.
int batch_find_forced(int *indices, int most);
void batch_count_choice(void);
bool batch_are_done(int count, const int *indices);
int batch_wait_forced(int count, const int *indices, MPI_Status *statuses);

// Whether PLAN_LATE makes this test fail.
bool batch_is_too_early(void);
