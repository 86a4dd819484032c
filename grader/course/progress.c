#include "course/progress.h"

#include "course/files.h"
#include "course/workspace.h"

enum {
    PROGRESS_VERSION = 1
};

struct Progress {
    char *path; // or NULL
    GKeyFile *file;
};

void progress_free(Progress *progress)
{
    g_free(progress->path);
    g_key_file_unref(progress->file);
    g_free(progress);
}

Progress *progress_load(const char *workspace, GError **error)
{
    g_autoptr(Progress) progress = g_new0(Progress, 1);
    progress->path = workspace ? workspace_state(workspace, "progress.ini") : NULL;
    progress->file = g_key_file_new();
    if (!progress->path || !g_file_test(progress->path, G_FILE_TEST_EXISTS)) {
        g_key_file_set_integer(progress->file, "mpilab", "version", PROGRESS_VERSION);
        return g_steal_pointer(&progress);
    }
    g_autofree char *text = files_read_text(progress->path, NULL);
    if (text && g_key_file_load_from_data(progress->file, text, -1, G_KEY_FILE_NONE, NULL) &&
        g_key_file_get_integer(progress->file, "mpilab", "version", NULL) == PROGRESS_VERSION)
        return g_steal_pointer(&progress);
    g_set_error(error, COURSE_ERROR, 0,
                "%s is damaged, or from a newer mpilab. Remove it, and `mpilab check --all` "
                "will find your scores again",
                progress->path);
    return NULL;
}

gboolean progress_save(Progress *progress, GError **error)
{
    return !progress->path || g_key_file_save_to_file(progress->file, progress->path, error);
}

gboolean progress_task_passed(const Progress *progress, const Lab *lab, const Task *task)
{
    g_auto(GStrv) passed =
        g_key_file_get_string_list(progress->file, lab->id, "passed", NULL, NULL);
    return passed && g_strv_contains((const char *const *)passed, task->name);
}

gboolean progress_lab_passed(const Progress *progress, const Lab *lab)
{
    for (guint index = 0; index < lab->tasks->len; index++)
        if (!progress_task_passed(progress, lab, lab->tasks->pdata[index]))
            return FALSE;
    return TRUE;
}

int progress_score(const Progress *progress, const Lab *lab)
{
    if (!g_key_file_has_key(progress->file, lab->id, "passed", NULL))
        return -1;
    int score = 0;
    for (guint index = 0; index < lab->tasks->len; index++) {
        const Task *task = lab->tasks->pdata[index];
        score += progress_task_passed(progress, lab, task) ? task->points : 0;
    }
    return score;
}

void progress_record(Progress *progress, const Lab *lab, const char *const *passed)
{
    g_key_file_set_string_list(progress->file, lab->id, "passed", passed,
                               g_strv_length((GStrv)passed));
}

void progress_set_current(Progress *progress, const Lab *lab)
{
    g_key_file_set_string(progress->file, "mpilab", "current", lab->id);
}

void progress_forget(Progress *progress, const Lab *lab)
{
    g_key_file_remove_group(progress->file, lab->id, NULL);
}

int progress_hints_seen(const Progress *progress, const Lab *lab, const Task *task)
{
    g_autofree char *key = g_strconcat("hints.", task->name, NULL);
    const int seen = g_key_file_get_integer(progress->file, lab->id, key, NULL);
    return CLAMP(seen, 0, (int)task->hints->len);
}

void progress_see_hints(Progress *progress, const Lab *lab, const Task *task, int count)
{
    g_autofree char *key = g_strconcat("hints.", task->name, NULL);
    g_key_file_set_integer(progress->file, lab->id, key, count);
}

const Lab *progress_next(const Progress *progress, const Course *course)
{
    const Lab *next = NULL;
    for (guint index = 0; index < course->labs->len; index++) {
        const Lab *lab = course->labs->pdata[index];
        const gboolean sooner = !next || (lab->core && (!next->core || lab->core < next->core));
        if (sooner && !progress_lab_passed(progress, lab))
            next = lab;
    }
    return next;
}

const Lab *progress_current(const Progress *progress, const Course *course)
{
    g_autofree char *id = g_key_file_get_string(progress->file, "mpilab", "current", NULL);
    const Lab *lab = id ? course_find(course, id, NULL) : NULL;
    if (!lab || progress_lab_passed(progress, lab))
        lab = progress_next(progress, course);
    return lab || course->labs->len == 0 ? lab : course->labs->pdata[course->labs->len - 1];
}
