// Fills in Operation.partner and the collectives, as the last step of model_new.
#pragma once

#include "model/model.h"

void match_messages(Model *model);

// False if the ranks' sequence numbers could not have come from the probe.
bool match_collectives(Model *model);
