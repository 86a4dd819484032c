// The interactive lab.
#pragma once

// `mpilab learn` gives the arguments: WORKSPACE COURSE ascii|unicode [LAB]. Returns the exit
// status.
int learn_command(int argc, char **argv);
