#include "roster/roster.h"

#include "course/words.h"
#include "diagnose/text.h"

#include <math.h>

void roster_free(Roster *roster)
{
    g_ptr_array_unref(roster->students);
    g_ptr_array_unref(roster->notes);
    g_ptr_array_unref(roster->entries);
    g_free(roster);
}

Student *roster_find(const Roster *roster, const char *id, GError **error)
{
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    const Student *namesake = NULL;
    for (guint index = 0; index < roster->students->len; index++) {
        Student *student = roster->students->pdata[index];
        if (g_str_equal(student->id, id))
            return student;
        if (g_ascii_strcasecmp(student->name, id) == 0)
            namesake = student;
        if (!strpbrk(id, G_CSET_DIGITS)) // a number that is nearly the same is another student's
            g_ptr_array_add(alike, student->id);
    }
    g_autofree char *suggestion = namesake
                                      ? g_strdup_printf("; that is the name of `%s`", namesake->id)
                                      : words_suggest(id, alike);
    g_set_error(error, ROSTER_ERROR, 0, "no submission has the student id `%s`%s", id, suggestion);
    return NULL;
}

int roster_points(const Roster *roster)
{
    int points = 0;
    for (guint index = 0; index < roster->labs->len; index++)
        points += ((Lab *)roster->labs->pdata[index])->points;
    return points;
}

static char *one_line(const char *text)
{
    return text ? g_strdelimit(text_printable(text, -1), "\n\t", ' ') : NULL;
}

void roster_note(GPtrArray *notes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(notes, one_line(text));
}

void work_settle(Work *work, Standing standing, const char *detail)
{
    work->standing = standing;
    g_free(work->detail);
    work->detail = one_line(detail);
}

void work_take(Work *work, const char *path, GBytes *source)
{
    work_settle(work, STANDING_PENDING, NULL);
    g_free(work->path);
    work->path = one_line(path);
    g_clear_pointer(&work->source, g_bytes_unref);
    work->source = g_bytes_ref(source);
}

void work_add_mistake(Work *work, const char *task, const char *class, const char *message)
{
    Mistake *mistake = g_new(Mistake, 1);
    *mistake = (Mistake){g_strdup(task), g_strdup(class), one_line(message)};
    g_ptr_array_add(work->mistakes, mistake);
}

Score work_score(const Work *work)
{
    return work->overridden.known ? work->overridden : work->judged;
}

const char *work_status(const Work *work)
{
    static const char *const words[] = {
#define X(name, word) word,
        STANDING_TABLE(X)
#undef X
    };
    return work->overridden.known ? "overridden" : words[work->standing];
}

Score student_total(const Student *student)
{
    Score total = {0};
    for (guint index = 0; index < student->works->len; index++) {
        const Work *work = student->works->pdata[index];
        const Score score = work_score(work);
        if (score.known)
            total = (Score){TRUE, total.points + score.points};
        else if (work->standing != STANDING_MISSING)
            return (Score){0};
    }
    return total;
}

char *score_text(Score score)
{
    return score.known ? g_strdup_printf("%.10g", round(score.points * 100) / 100) : g_strdup("");
}

static void list_works(const Student *student, gboolean missing, Notice *notice, void *data)
{
    for (guint index = 0; index < student->works->len; index++) {
        const Work *work = student->works->pdata[index];
        if (work->detail && !work->overridden.known &&
            (work->standing == STANDING_MISSING) == missing)
            notice(student, work, work->detail, data);
    }
}

void roster_list_notices(const Roster *roster, Notice *notice, void *data)
{
    for (guint index = 0; index < roster->notes->len; index++)
        notice(NULL, NULL, roster->notes->pdata[index], data);
    for (guint index = 0; index < roster->students->len; index++) {
        const Student *student = roster->students->pdata[index];
        list_works(student, FALSE, notice, data);
        for (guint at = 0; at < student->notes->len; at++)
            notice(student, NULL, student->notes->pdata[at], data);
    }
    for (guint index = 0; index < roster->students->len; index++)
        list_works(roster->students->pdata[index], TRUE, notice, data);
}
