// Holds datatypes against the C types of the variables that they were used on.
#pragma once

#include "inspect/recording.h"
#include "launch/program.h"

// Adds an error for the first that does not fit.
void layouts_check(Recording *recording, const Program *program);
