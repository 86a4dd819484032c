// `mpilab view FILE`: plays a stored recording, or exports it.
#pragma once

// `mpilab view` has the help and finds the file; it passes on the path and the options for showing
// it. argv[0] is the command's name. Returns the exit status.
int view_command(int argc, char **argv);
