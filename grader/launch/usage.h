// Adds up what all the processes of a cell use, since the kernel's own limits are for each alone.
#pragma once

#include "launch/cell.h"

// Whether the keeper's descendants, and the box, are past one of the limits in cell.h.
gboolean usage_is_excessive(const Cell *cell, pid_t keeper);
