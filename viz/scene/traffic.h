// Who has sent how much to whom, at any point of a run. A collective counts as the blocks that
// the standard has it move between different ranks.
#pragma once

#include "model/model.h"

typedef struct Traffic Traffic;

typedef struct {
    uint64_t messages, bytes;
} Volume;

// The model must outlive it.
Traffic *traffic_new(const Model *model);
void traffic_free(Traffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traffic, traffic_free)

// False for a run with too many blocks to count, which has only its point-to-point messages.
bool traffic_has_collectives(const Traffic *traffic);

// From the sender's operations before `end`. NONE means all of them.
Volume traffic_between(const Traffic *traffic, int from, int to, Index end);
