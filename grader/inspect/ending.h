// How a run ended, where its trace alone does not say why.
#pragma once

#include "inspect/recording.h"

// Adds the error for a limit, a lost rank or an exit status, unless one already explains the end.
void ending_explain(Recording *recording, const Limits *limits);
