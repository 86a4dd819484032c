// A live run's ties to the user: standard input goes to mpirun, and the ranks' output comes back.
#pragma once

#include "launch/crew.h"
#include "launch/run.h"

typedef struct Relay Relay;

Relay *relay_new(const Order *order, GError **error);
void relay_free(Relay *relay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Relay, relay_free)

// What mpirun is to read. The relay closes it.
int relay_descriptor(const Relay *relay);

// Moves what can be moved without blocking. Whole lines go at once, and the start of a line, such
// as a prompt, once it has stopped growing. TRUE while the program waits for someone to type.
gboolean relay_step(Relay *relay, const Crew *crew);

// Writes all the output that remains, and stores the input in the run.
void relay_finish(Relay *relay, const Crew *crew, Run *run);
