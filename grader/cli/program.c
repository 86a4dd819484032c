#include "cli/program.h"

#include "course/files.h"
#include <unistd.h>

enum {
    MOST_CALLS = 16000000,
    MOST_OUTPUT = 16 << 20,
    USUAL_CPU_SECONDS = 10,
};

static gboolean is_like(const char *word, const char *pattern)
{
    return g_regex_match_simple(pattern, word, G_REGEX_RAW, 0);
}

void user_program_take_words(UserProgram *program, Context *context)
{
    g_autoptr(GStrvBuilder) own = g_strv_builder_new(), flags = g_strv_builder_new(),
                            libraries = g_strv_builder_new();
    char **word = context->arguments;
    for (; *word && !g_str_equal(*word, "--"); word++) {
        GStrvBuilder *list = is_like(*word, "^-([IDUO]|fopenmp$|pthread$|std=|W(?![lap],)|[gw]$)")
                                 ? flags
                             : is_like(*word, "^-[lL]") ? libraries
                                                        : own;
        if (is_like(*word, "^-n\\d+$"))
            g_strv_builder_add_many(own, "-n", *word + 2, NULL);
        else
            g_strv_builder_add(list, is_like(*word, "^--?np$") ? "-n" : *word);
        if (is_like(*word, "^-[IDUlL]$") && word[1])
            g_strv_builder_add(list, *++word);
    }
    program->cpu_seconds = USUAL_CPU_SECONDS;
    program->arguments = g_strdupv(*word ? word + 1 : word);
    program->flags = g_strv_builder_end(flags);
    program->libraries = g_strv_builder_end(libraries);
    g_strfreev(context->arguments);
    context->arguments = g_strv_builder_end(own);
}

void user_program_clear(UserProgram *program)
{
    g_strfreev(program->flags);
    g_strfreev(program->libraries);
    g_strfreev(program->arguments);
}

GOptionEntry user_program_cpu_option(UserProgram *program)
{
    return (GOptionEntry){"cpu-limit",
                          0,
                          0,
                          G_OPTION_ARG_DOUBLE,
                          &program->cpu_seconds,
                          "Let a rank compute for S seconds (10); 0 is no limit",
                          "S"};
}

gboolean user_program_check(const UserProgram *program, const Context *context,
                            const char *const outputs[2], GError **error)
{
    if (!(program->cpu_seconds >= 0)) {
        g_set_error(error, USAGE_ERROR, 0, "--cpu-limit cannot be negative");
        return FALSE;
    }
    for (char **source = context->arguments; *source; source++) {
        if (!is_like(*source, "\\.[cC]$")) {
            g_set_error(error, USAGE_ERROR, 0,
                        "%s takes C source files; the program's own arguments go after --",
                        context->name);
            return FALSE;
        }
    }
    return files_check_output(outputs[0], error) && files_check_output(outputs[1], error);
}

BuildRequest user_program_build(const UserProgram *program, const Context *context)
{
    return (BuildRequest){.kind = PROGRAM_EXECUTABLE,
                          .sources = (const char *const *)context->arguments,
                          .flags = (const char *const *)program->flags,
                          .libraries = (const char *const *)program->libraries};
}

Order user_program_order(const UserProgram *program, int ranks, int output)
{
    return (Order){.ranks = ranks,
                   .limits = {.cpu_seconds = program->cpu_seconds,
                              .calls = MOST_CALLS,
                              .output_bytes = MOST_OUTPUT},
                   .arguments = (const char *const *)program->arguments,
                   .live = TRUE,
                   .live_output = output,
                   .live_errors = STDERR_FILENO};
}
