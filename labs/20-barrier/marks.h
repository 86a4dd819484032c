// A barrier has no result but order. So the driver marks moments in the trace, as work of these
// sizes, and the judge asks which must come before which.
#pragma once

typedef enum {
    MARK_ARRIVAL = 1,
    MARK_DEPARTURE,
    MARK_JOB,
} Mark;
