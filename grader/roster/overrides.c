#include "roster/overrides.h"

#include "course/files.h"
#include "diagnose/text.h"
#include "roster/choose.h"
#include "roster/sheet.h"

typedef enum {
    FIELD_STUDENT,
    FIELD_LAB,
    FIELD_FILE,
    FIELD_SCORE,
    FIELD_REASON,
    FIELD_COUNT,
} Field;

static const char *const titles[FIELD_COUNT] = {"student", "lab", "file", "score", "reason"};

typedef struct {
    const char *path;
    Roster *roster;
    const Course *course;
} Overrides;

// Of several files with one path, the latest attempt's.
static const Upload *find_upload(const Student *student, const char *path)
{
    const Upload *found = NULL;
    for (guint index = 0; index < student->uploads->len; index++) {
        const Upload *upload = student->uploads->pdata[index];
        if (g_str_equal(upload->path, path) && (!found || upload->attempt > found->attempt))
            found = upload;
    }
    return found;
}

static gboolean take_file(const Overrides *overrides, const Student *student, Work *work,
                          const char *name, GError **error)
{
    const Upload *upload = find_upload(student, name);
    if (upload && choose_obstacle(upload)) {
        g_set_error(error, ROSTER_ERROR, 0, "%s %s", name, choose_obstacle(upload));
        return FALSE;
    }
    g_autofree char *beside = g_path_get_dirname(overrides->path);
    g_autofree char *folder = g_canonicalize_filename(beside, NULL);
    g_autofree char *path = g_canonicalize_filename(name, folder);
    g_autoptr(GBytes) source = upload ? g_bytes_ref(upload->entry->text) : files_read(path, NULL);
    if (source)
        work_take(work, upload ? name : files_name(name), source);
    else
        g_set_error(error, ROSTER_ERROR, 0, "%s handed in no `%s`, and %s cannot be read",
                    student->id, name, path);
    return source != NULL;
}

static gboolean take_score(Work *work, const char *text, GError **error)
{
    work->overridden.known = sheet_number(text, &work->overridden.points) &&
                             work->overridden.points <= work->lab->points;
    if (!work->overridden.known)
        g_set_error(error, ROSTER_ERROR, 0, "the score `%s` is not a number from 0 to %d", text,
                    work->lab->points);
    return work->overridden.known;
}

// A spreadsheet drops the zeros before a number, and grades.csv guards some ids with an apostrophe.
static const Student *find_student(const Roster *roster, const char *id, GError **error)
{
    const Student *student = roster_find(roster, id, NULL);
    for (guint index = 0; !student && *id && index < roster->students->len; index++) {
        const Student *other = roster->students->pdata[index];
        if (g_str_equal(other->id + strspn(other->id, "0"), id + (*id == '\'')))
            student = other;
    }
    return student ? student : roster_find(roster, id, error);
}

static gboolean apply_row(const Overrides *overrides, char *const *cells, GError **error)
{
    if (!*cells[FIELD_STUDENT] || !*cells[FIELD_LAB]) {
        g_set_error(error, ROSTER_ERROR, 0, "give a student and a lab");
        return FALSE;
    }
    const Lab *lab = course_find(overrides->course, cells[FIELD_LAB], error);
    guint position;
    if (!lab || !g_ptr_array_find(overrides->roster->labs, lab, &position))
        return lab != NULL;
    const Student *student = find_student(overrides->roster, cells[FIELD_STUDENT], error);
    if (!student)
        return FALSE;
    Work *work = student->works->pdata[position];
    if (work->reason || (!*cells[FIELD_FILE] && !*cells[FIELD_SCORE])) {
        g_set_error(error, ROSTER_ERROR, 0, "%s",
                    work->reason ? "an earlier row has the same student and lab"
                                 : "give a file or a score");
        return FALSE;
    }
    if (!g_utf8_validate(cells[FIELD_REASON], -1, NULL)) {
        g_set_error(error, ROSTER_ERROR, 0, "the reason is not UTF-8; save the file as CSV UTF-8");
        return FALSE;
    }
    work->reason = text_printable(cells[FIELD_REASON], -1);
    return (!*cells[FIELD_FILE] || take_file(overrides, student, work, cells[FIELD_FILE], error)) &&
           (!*cells[FIELD_SCORE] || take_score(work, cells[FIELD_SCORE], error));
}

static gboolean apply_rows(const Overrides *overrides, const Sheet *sheet, guint header,
                           GError **error)
{
    for (guint row = header + 1; row < sheet->rows->len; row++) {
        g_auto(GStrv) cells = g_new0(char *, FIELD_COUNT + 1);
        for (Field field = 0; field < FIELD_COUNT; field++)
            cells[field] = sheet_cell(sheet, row, sheet_find(sheet, header, titles[field]));
        g_autofree char *all = g_strjoinv("", cells);
        g_autofree char *extra = sheet_cell(sheet, row, (int)sheet_width(sheet, header));
        if (*extra)
            g_set_error(error, ROSTER_ERROR, 0,
                        "there are more cells than columns; put quotation marks round a cell that "
                        "holds `%c`",
                        sheet->separator);
        if (*extra || (*all && !apply_row(overrides, cells, error))) {
            g_prefix_error(error, "%s, row %u: ", overrides->path, row + 1);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean write_header(const char *path, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_new();
    sheet_add_row(sheet);
    for (Field field = 0; field < FIELD_COUNT; field++)
        sheet_add(sheet, titles[field]);
    return sheet_write(sheet, path, error);
}

gboolean overrides_apply(const char *path, Roster *roster, const Course *course, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return write_header(path, error);
    g_autoptr(Sheet) sheet = sheet_read(path, error);
    if (!sheet)
        return FALSE;
    const Overrides overrides = {path, roster, course};
    for (guint row = 0; row < sheet->rows->len; row++)
        if (sheet_find(sheet, row, titles[FIELD_STUDENT]) >= 0 &&
            sheet_find(sheet, row, titles[FIELD_LAB]) >= 0)
            return apply_rows(&overrides, sheet, row, error);
    if (sheet->rows->len > 0)
        g_set_error(error, ROSTER_ERROR, 0, "%s needs the header student,lab,file,score,reason",
                    path);
    return sheet->rows->len == 0;
}
