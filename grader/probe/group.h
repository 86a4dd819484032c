#pragma once

#include "probe/handle.h"

// Checks a group argument. False if it was refused.
bool group_check(MPI_Group group);
