// A live run's ties to the user: standard input goes to rank 0, and the ranks' output comes back.
#pragma once

#include "launch/pulse.h"
#include "launch/run.h"

typedef struct Relay Relay;

Relay *relay_new(Crew *crew, const Order *order, GError **error);
void relay_free(Relay *relay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Relay, relay_free)

// Moves what can be moved without blocking. Whole lines go at once, and the start of a line, such
// as a prompt, once it has stopped growing. TRUE while the program waits for someone to type.
gboolean relay_step(Relay *relay, const Pulse *pulse);

// Writes all the output that remains, and stores the input in the run.
void relay_finish(Relay *relay, const Crew *crew, Run *run);
