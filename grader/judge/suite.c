#include "judge/suite.h"

#include "course/files.h"
#include "diagnose/finding.h"
#include "judge/stage.h"
#include "judge/trial.h"

#include <math.h>

#define TESTS "unit-tests"
#define RESULTS "results.tap"

// Stand-ins for the functions that the answer lacks, so that the other tasks' tests link.
static GBytes *stand_ins(const Lab *lab, const Program *program)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < program->exports->len; index++)
        g_hash_table_add(defined, program->exports->pdata[index]);
    for (guint index = 0; index < lab->tasks->len; index++)
        for (char **name = ((Task *)lab->tasks->pdata[index])->functions; *name; name++)
            if (g_hash_table_add(defined, *name))
                g_string_append_printf(text, "void %s(void) { __builtin_trap(); }\n", *name);
    g_string_append(text, "typedef int not_empty;\n");
    return g_string_free_to_bytes(text);
}

static ToolResult *build(const Box *box, const Submission *submission, const Program *program,
                         const char *path, GError **error)
{
    const Lab *lab = submission->lab;
    g_autoptr(Stage) stage = stage_new(lab, lab->source, submission->source, error);
    if (!stage || !stage_add_lab_file(stage, "tests.c", error))
        return NULL;
    g_autoptr(GBytes) missing = stand_ins(lab, program);
    stage_add(stage, "stand-ins.c", missing);
    // Criterion brings its own main.
    static const char *const flags[] = {"-std=gnu17",      "-g",          "-fsanitize=address",
                                        "-Dmain=lab_main", "-lcriterion", NULL};
    return stage_compile(stage, box, flags, path, error);
}

// The text of the pattern's first group, or NULL.
static char *extract(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

// Criterion wraps a test's messages in a block of YAML.
static char *without_yaml(const char *block)
{
    g_autoptr(GRegex) markup =
        g_regex_new("^ *(---|\\.\\.\\.|assertions: \\d+|failures:)\\n|^ +(- )?|\\|\\+\\n *",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(markup, block, -1, 0, "", 0, NULL);
}

static Finding *describe_failure(const Lab *lab, const char *results, const char *output)
{
    g_autofree char *test = extract("^not ok - (\\S+)", results);
    g_autofree char *assertion = extract("^not ok - .*\\n((?:  .*\\n)+)", results);
    g_autofree char *memory = extract("ERROR: AddressSanitizer: ([\\w-]+)", output);
    if (assertion && !memory) {
        Finding *finding = finding_new(CLASS_WRONG_RESULT, "the unit test %s fails", test);
        g_autofree char *words = without_yaml(assertion);
        finding_add_detail(finding, "test", "%s", g_strstrip(words));
        return finding;
    }
    if (!memory && (!test || strstr(results, "timed out")))
        return finding_new(CLASS_LIMIT_EXCEEDED, "the unit tests did not finish");
    // The sanitizer's name for it would suggest floating point.
    const char *cause = g_strcmp0(memory, "FPE") == 0 ? "an integer was divided by zero" : memory;
    Finding *finding =
        finding_new(CLASS_CRASH, "the unit test %s %s%s", test ? test : "",
                    memory ? "crashed: " : "crashed, or ran out of time", cause ? cause : "");
    g_autofree char *pattern = g_strdup_printf("^ +#\\d+ .*[ /]%s:(\\d+)", lab->source);
    g_autofree char *line = extract(pattern, output);
    if (line)
        finding_add_site(finding, -1, lab->source, (int)strtol(line, NULL, 10), NULL, NONE);
    return finding;
}

static gboolean run(const Box *box, const Lab *lab, const Task *task, const char *path,
                    Finding **finding, GError **error)
{
    g_autofree char *filter = g_strdup_printf("--filter=%s/*", task->suite);
    const char *const tap = "--tap=" RESULTS;
    const Tool tool = {
        .arguments = (const char *const[]){path, "--jobs=1", "--fail-fast", filter, tap, NULL},
        .settings = (const char *const[]){"ASAN_OPTIONS=detect_leaks=0", NULL},
        .directory = box_path(box),
        .wall_seconds = 6 * task->limits.wall_seconds,
        .cpu_seconds = (uint64_t)ceil(2 * task->limits.cpu_seconds),
    };
    g_autofree char *results_path = g_build_filename(box_path(box), RESULTS, NULL);
    remove(results_path);
    g_autoptr(ToolResult) result = tool_run(box, &tool, error);
    if (!result)
        return FALSE;
    g_autoptr(GBytes) bytes = files_read(results_path, NULL);
    const char *results = bytes ? g_bytes_get_data(bytes, NULL) : "";
    g_autofree char *passed = extract("^ok - (?!.*# SKIP)(\\S+)", results);
    if (result->status == 0 && !passed) {
        g_set_error(error, COURSE_ERROR, 0, "the tests.c of %s has no suite `%s`", lab->id,
                    task->suite);
        return FALSE;
    }
    if (result->status != 0) {
        *finding = describe_failure(lab, results, result->output);
        (*finding)->may_be_load = result->overran;
    }
    return TRUE;
}

gboolean suite_run(const Box *box, const Submission *submission, const Task *task, Program *program,
                   GPtrArray *findings, GError **error)
{
    const Lab *lab = submission->lab;
    g_autofree char *path = g_build_filename(box_path(box), TESTS, NULL);
    Finding *finding = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(ToolResult) result = build(box, submission, program, path, error);
        if (!result)
            return FALSE;
        if (result->status != 0) {
            finding = finding_new(CLASS_COMPILE_ERROR, "%s does not build with the lab's tests.c",
                                  lab->source);
            finding_add_detail(finding, "compiler", "%.800s", g_strstrip(result->output));
        }
    }
    if (!finding && !run(box, lab, task, path, &finding, error))
        return FALSE;
    if (!finding)
        return TRUE;
    trial_cite_function(finding, task, program, -1);
    finding_set_help(finding, "read the test in tests.c; `make test` in the lab's folder runs it");
    g_ptr_array_add(findings, finding);
    return TRUE;
}
