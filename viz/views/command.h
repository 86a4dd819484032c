// `mpilab view FILE`: plays a stored recording, or exports it.
#pragma once

// argv[0] is the command's name. Returns the exit status.
int view_command(int argc, char **argv);
