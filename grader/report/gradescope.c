#include "report/gradescope.h"

#include "report/plain.h"

static json_t *make_test(const Lab *lab, guint index, gboolean passed, const char *output)
{
    const Task *task = lab->tasks->pdata[index];
    return json_pack("{so so si si ss ss}", "name", json_sprintf("%s: %s", lab->id, task->title),
                     "number", json_sprintf("%d.%u", lab->number, index + 1), "score",
                     passed ? task->points : 0, "max_score", task->points, "status",
                     passed ? "passed" : "failed", "output", output);
}

static void describe(Page *page, const Verdict *verdict, const TaskResult *task, const char *rerun)
{
    const CaseResult *failure = task_result_failure(task);
    if (failure) {
        plain_case(page, verdict, failure, rerun);
    } else if (!verdict->built) {
        page_add(page, INK_PLAIN, "%s does not compile: see the lab's first test.\n",
                 verdict->lab->source);
    } else {
        page_add(page, INK_PLAIN, "Every case passes.\n");
        // One case's warnings are enough, since the next would repeat them.
        const gsize before = page->text->len;
        for (guint index = 0; index < task->cases->len && page->text->len == before; index++)
            plain_case(page, verdict, task->cases->pdata[index], rerun);
    }
}

json_t *gradescope_tests(const Verdict *verdict, const char *rerun)
{
    json_t *tests = json_array();
    for (guint index = 0; index < verdict->tasks->len; index++) {
        const TaskResult *task = verdict_task(verdict, index);
        g_auto(Page) page = page_for_file();
        describe(&page, verdict, task, rerun);
        json_array_append_new(
            tests, make_test(verdict->lab, index, task_result_passed(task), page.text->str));
    }
    return tests;
}

json_t *gradescope_ungraded(const Lab *lab, const char *why)
{
    json_t *tests = json_array();
    for (guint index = 0; index < lab->tasks->len; index++)
        json_array_append_new(tests, make_test(lab, index, FALSE, why));
    return tests;
}

json_t *gradescope_results(const json_t *labs, const char *summary, const char *visibility)
{
    json_t *tests = json_array();
    for (size_t index = 0; index < json_array_size(labs); index++)
        json_array_extend(tests, json_array_get(labs, index));
    for (size_t index = 0; index < json_array_size(tests); index++)
        json_object_set_new(json_array_get(tests, index), "visibility", json_string(visibility));
    return json_pack("{ss ss ss ss ss so}", "output", summary, "output_format", "text",
                     "test_output_format", "text", "test_name_format", "text", "stdout_visibility",
                     "hidden", "tests", tests);
}
