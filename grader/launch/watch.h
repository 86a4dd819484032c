// Follows one run until it has an ending.
#pragma once

#include "launch/relay.h"

// Sets the run's ending and culprit. The ranks are left as they are. `relay` may be NULL.
gboolean watch_run(Crew *crew, uint32_t serial, const Limits *limits, Relay *relay, Run *run,
                   GError **error);
