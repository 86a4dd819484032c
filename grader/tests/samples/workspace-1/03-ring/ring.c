#include "ring.h"

// My own work.
