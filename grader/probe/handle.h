// The communicators, datatypes, groups and operations that the program holds.
#pragma once

#include "probe/fault.h"

typedef enum {
    HANDLE_COMM,
    HANDLE_TYPE,
    HANDLE_GROUP,
    HANDLE_OP,
} HandleKind;

// The first member of each kind's own struct. It outlives the MPI object, for the requests that
// still use it and to recognise a use after free.
typedef struct Handle {
    HandleKind kind;
    bool predefined;
    int holds; // 0 once freed; MPI_Comm_group hands out one group many times
    Site made, freed;
    CallId maker, freer;
    struct Handle *older;
} Handle;

void handles_reset(void);

// A zeroed struct of `size` bytes, made by the current call.
void *handle_add(HandleKind kind, const void *value, size_t size);
void *handle_add_predefined(HandleKind kind, const void *value, size_t size);

// NULL unless it is live and of that kind.
void *handle_find(HandleKind kind, const void *value);

// For a value that handle_find did not know: refuses it, or, where the probe does not see every
// constructor, returns true to say that it may be good.
bool handle_may_be_foreign(HandleKind kind, const void *value, const void *null_value);

// For the calls that free one. Refuses a predefined handle.
void handle_release(Handle *handle);

void handles_note_leaks(void);
