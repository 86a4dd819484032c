// A sweep as tables and plots.
#pragma once

#include "judge/sweep.h"
#include "report/page.h"

// `network` names the sweep's network.
void scaling_report(Page *page, const Sweep *sweep, const char *network, gboolean unicode);
