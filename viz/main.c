// mpilab's screens. Users type `mpilab`, which runs this program for the commands that need them.
#include "learn/command.h"
#include "views/command.h"

#include <glib.h>
#include <locale.h>
#include <stdio.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"learn", learn_command},
    {"view", view_command},
};

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, ""); // only characters: numbers in exports keep their decimal point
    for (size_t row = 0; row < G_N_ELEMENTS(commands) && argc > 1; row++)
        if (g_str_equal(argv[1], commands[row].name))
            return commands[row].run(argc - 1, argv + 1);
    fputs("This program is a part of mpilab. Try: mpilab --help\n", stderr);
    return 2;
}
