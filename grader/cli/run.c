#include "cli/answer.h"
#include "cli/commands.h"
#include "course/files.h"
#include "diagnose/text.h"
#include "inspect/inspect.h"
#include "report/json.h"
#include "report/plain.h"

#include <unistd.h>

enum {
    MOST_CALLS = 16000000,
    MOST_OUTPUT = 16 << 20,
    CALLS_KEPT = 200000, // a longer run is saved only when asked for
};

typedef struct {
    int ranks, reruns;
    double cpu_seconds;
    char *json, *trace;
    GStrv flags, libraries, arguments;
} Request;

static void request_clear(Request *request)
{
    g_free(request->json);
    g_free(request->trace);
    g_strfreev(request->flags);
    g_strfreev(request->libraries);
    g_strfreev(request->arguments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static gboolean is_like(const char *word, const char *pattern)
{
    return g_regex_match_simple(pattern, word, G_REGEX_RAW, 0);
}

// Takes out what GOption cannot read: the options of mpicc and mpirun, and the program's own.
static void sort_words(Context *context, Request *request)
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
    request->arguments = g_strdupv(*word ? word + 1 : word);
    request->flags = g_strv_builder_end(flags);
    request->libraries = g_strv_builder_end(libraries);
    g_strfreev(context->arguments);
    context->arguments = g_strv_builder_end(own);
}

static gboolean is_same_file(const char *one, const char *other)
{
    g_autofree char *first = one ? realpath(one, NULL) : NULL, *second = realpath(other, NULL);
    return first && g_strcmp0(first, second) == 0;
}

static const char *find_problem(const Context *context, const Request *request)
{
    if (!context->arguments[0])
        return "name the program's C files: mpilab run -n 4 FILE.c";
    if (request->ranks < 1 || request->ranks > TRACE_MAX_RANKS)
        return "-n takes a number of ranks from 1 to 256";
    if (request->reruns < 0 || !(request->cpu_seconds >= 0))
        return "--reruns and --cpu-limit cannot be negative";
    for (char **source = context->arguments; *source; source++) {
        if (!is_like(*source, "\\.[cC]$"))
            return "run takes C source files; the program's own arguments go after --";
        if (is_same_file(request->json, *source) || is_same_file(request->trace, *source))
            return "--json or --trace would overwrite a source file";
    }
    return NULL;
}

static gboolean parse(Context *context, Request *request, GError **error)
{
    sort_words(context, request);
    const GOptionEntry options[] = {
        {"ranks", 'n', 0, G_OPTION_ARG_INT, &request->ranks, "Start N ranks (4); also -np", "N"},
        {"json", 0, 0, G_OPTION_ARG_FILENAME, &request->json,
         "Also write JSON; - is standard output", "FILE"},
        {"trace", 0, 0, G_OPTION_ARG_FILENAME, &request->trace, "Save the run for mpilab view",
         "FILE"},
        {"cpu-limit", 0, 0, G_OPTION_ARG_DOUBLE, &request->cpu_seconds,
         "Let a rank compute for S seconds (10); 0 is no limit", "S"},
        {"reruns", 0, 0, G_OPTION_ARG_INT, &request->reruns,
         "Run up to N more times to force races (6)", "N"},
        {0}};
    context->summary = "Builds, runs and diagnoses any MPI program.\n"
                       "-I, -D, -O, -l, -L and -fopenmp go to the compiler.";
    if (!context_parse(context, options, G_MAXUINT, error))
        return FALSE;
    const char *problem = find_problem(context, request);
    if (problem)
        g_set_error_literal(error, USAGE_ERROR, 0, problem);
    return !problem;
}

static Recording *run(Inspector *inspector, const Context *context, const Request *request,
                      GError **error)
{
    g_autofree char *title = g_strdup_printf("%s on %d rank%s", files_name(context->arguments[0]),
                                             request->ranks, text_plural(request->ranks));
    const Inspection inspection = {
        .title = title,
        .order = {.ranks = request->ranks,
                  .limits = {.cpu_seconds = request->cpu_seconds,
                             .calls = MOST_CALLS,
                             .output_bytes = MOST_OUTPUT},
                  .arguments = (const char *const *)request->arguments,
                  .live = TRUE,
                  .live_output = g_strcmp0(request->json, "-") == 0 ? STDERR_FILENO : STDOUT_FILENO,
                  .live_errors = STDERR_FILENO},
        .reruns = request->reruns,
    };
    return inspector_run(inspector, &inspection, error);
}

static Status conclude(const Request *request, const GPtrArray *findings, const GPtrArray *notes,
                       GError **error)
{
    json_auto_t *report = json_report_run(findings, notes);
    if (request->json && !json_report_write(report, request->json, error))
        return STATUS_ERROR;
    return findings_first_error(findings) ? STATUS_FELL_SHORT : STATUS_WELL;
}

// The report goes to standard error, as a compiler's does, so that the output is the program's own.
Status command_run(Context *context, GError **error)
{
    g_auto(Request) request = {.ranks = 4, .reruns = 6, .cpu_seconds = 10};
    if (!parse(context, &request, error))
        return STATUS_ERROR;
    const BuildRequest build = {.kind = PROGRAM_EXECUTABLE,
                                .sources = (const char *const *)context->arguments,
                                .flags = (const char *const *)request.flags,
                                .libraries = (const char *const *)request.libraries};
    g_autoptr(Inspector) inspector = inspector_new(&build, request.ranks, error);
    if (!inspector)
        return STATUS_ERROR;
    const Program *program = inspector_program(inspector);
    g_auto(Page) page = page_for(STDERR_FILENO);
    if (!program->path)
        plain_finding(&page, program->findings->pdata[0], program->sources);
    else if (*program->warnings)
        page_add_lines(&page, 0, program->warnings);
    context_print(&page, stderr);
    if (!program->path)
        return conclude(&request, program->findings, NULL, error);

    g_autoptr(Recording) recording = run(inspector, context, &request, error);
    if (!recording)
        return STATUS_ERROR;
    g_autofree char *last = context_last_run();
    const gboolean kept =
        recording->model->call_count <= CALLS_KEPT && answer_keep_recording(recording, last, NULL);
    if (!kept)
        remove(last);
    g_autofree char *watch =
        request.trace ? g_strconcat("mpilab view ", request.trace, NULL) : NULL;
    plain_run(&page, recording, watch ? watch : kept ? "mpilab view" : NULL);
    context_print(&page, stderr);
    if (request.trace && !recording_save(recording, request.trace, error))
        return STATUS_ERROR;
    return conclude(&request, recording->findings, recording->notes, error);
}
