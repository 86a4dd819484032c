// For costs: a rank sends one message and receives one at a time. Messages whose two sides have
// both begun queue here until both ports are free.
#pragma once

#include "model/model.h"

typedef struct Ports Ports;

Ports *ports_new(const Model *model);
void ports_free(Ports *ports);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ports, ports_free)

void ports_enqueue(Ports *ports, Index send);

// Takes a send that can leave now, or gives NONE. Follow it with ports_occupy.
Index ports_take(Ports *ports, double now);
void ports_occupy(Ports *ports, Index send, double until);

// When a queued send could next leave, if none can now. Infinite if none is queued.
double ports_next_chance(const Ports *ports, double now);
