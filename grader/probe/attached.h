// The buffer of MPI_Buffer_attach.
#pragma once

#include "probe/memory.h"

// Stops the rank if freeing this block takes the attached buffer away from MPI.
void attached_check_free(Span block);

// Stops the rank if the attached buffer has gone out of scope, where MPI is about to use it.
void attached_check_use(void);

// Takes the buffer back, waiting for its messages to leave, so that the next case has none.
void attached_release(void);
