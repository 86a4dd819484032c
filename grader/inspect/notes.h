// What is worth telling about a run, though it is no finding.
#pragma once

#include "inspect/recording.h"

void notes_add(Recording *recording);
