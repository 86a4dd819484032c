#include "pack/contents.h"

#include "course/files.h"
#include "judge/pool.h"
#include "launch/box.h"
#include "launch/install.h"
#include "report/progress_bar.h"

#define PUZZLES "labs/puzzles"

static gboolean is_chosen(const Contents *contents, const char *id)
{
    for (guint index = 0; index < contents->labs->len; index++)
        if (g_str_equal(((Lab *)contents->labs->pdata[index])->id, id))
            return TRUE;
    return FALSE;
}

// Changes the text and not a key file, so that an author's comments and layout survive.
static char *replace_key(const char *manifest, const char *key, const char *with)
{
    g_autofree char *pattern = g_strdup_printf("^%s[ \t]*=.*(\n[ \t]+\\S.*)*\n?", key);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(regex, manifest, -1, 0, with, 0, NULL);
}

static char *adapt_manifest(const Contents *contents, const Lab *lab, GError **error)
{
    g_autofree char *path = g_build_filename(lab->folder, "lab.ini", NULL);
    g_autofree char *original = files_read_settings(path, error);
    if (!original)
        return NULL;
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **need = lab->needs; *need; need++)
        if (is_chosen(contents, *need))
            g_string_append_printf(kept, " %s", *need);
    g_autofree char *line = kept->len ? g_strdup_printf("needs =%s\n", kept->str) : NULL;
    g_autofree char *text = replace_key(original, "needs", line ? line : "");
    return contents->hints ? g_steal_pointer(&text) : replace_key(text, "hint.", "");
}

static gboolean is_lab_folder(const char *name)
{
    return g_regex_match_simple("^\\d[^/]*-", name, G_REGEX_RAW, 0);
}

// Of an author's own labs/, only C files and what a manifest names: notes may lie there too.
static gboolean add_shared_sources(Parcel *parcel, const char *name, const char *path,
                                   GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return !g_regex_match_simple("\\.[ch]$", path, G_REGEX_RAW, 0) ||
               parcel_add_path(parcel, name, path, error);
    g_autoptr(GPtrArray) entries = files_list(path, "*");
    for (guint index = 0; index < entries->len; index++) {
        const char *entry = entries->pdata[index];
        g_autofree char *inner = g_build_filename(name, files_name(entry), NULL);
        if (!is_lab_folder(files_name(entry)) && !add_shared_sources(parcel, inner, entry, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_named_files(Parcel *parcel, const Contents *contents, const Lab *lab,
                                const char *folder, GError **error)
{
    g_autofree char *own = g_strconcat(folder, "/", NULL);
    g_autofree char *stock = install_path("share/mpilab/labs");
    for (guint index = 0; index < lab->files->len; index++) {
        g_autofree char *path = g_canonicalize_filename(lab->files->pdata[index], NULL);
        const gboolean is_own = g_str_has_prefix(path, own);
        const char *below = is_own                          ? path + strlen(own)
                            : g_str_has_prefix(path, stock) ? path + strlen(stock) + 1
                                                            : NULL;
        g_autofree char *top = below ? g_strndup(below, strcspn(below, "/")) : NULL;
        if (!top || (is_lab_folder(top) && !is_chosen(contents, top))) {
            g_set_error(error, COURSE_ERROR, 0,
                        "%s uses %s, which is neither in a chosen lab nor shared in labs/", lab->id,
                        path);
            return FALSE;
        }
        g_autofree char *name = g_build_filename("labs", below, NULL);
        if (is_own && !g_str_equal(folder, stock) && !parcel_add_path(parcel, name, path, error))
            return FALSE;
    }
    return TRUE;
}

gboolean contents_add_labs(Parcel *parcel, const Contents *contents, GError **error)
{
    g_autofree char *folder = g_build_filename(contents->course->folder, "labs", NULL);
    for (guint index = 0; index < contents->labs->len; index++) {
        const Lab *lab = contents->labs->pdata[index];
        g_autofree char *name = g_build_filename("labs", lab->id, NULL);
        g_autofree char *manifest_name = g_build_filename(name, "lab.ini", NULL);
        g_autofree char *manifest = adapt_manifest(contents, lab, error);
        if (!manifest || !parcel_add_path(parcel, name, lab->folder, error) ||
            !add_named_files(parcel, contents, lab, folder, error))
            return FALSE;
        parcel_add_text(parcel, manifest_name, manifest);
    }
    g_autofree char *stock = install_path("share/mpilab/labs");
    return g_str_equal(folder, stock) || add_shared_sources(parcel, "labs", folder, error);
}

// A course with no puzzles of its own gets the stock ones.
static gboolean add_puzzles(Parcel *tree, const Course *course, GError **error)
{
    g_autofree char *own = g_build_filename(course->folder, PUZZLES, NULL);
    g_autofree char *stock = install_path("share/mpilab/" PUZZLES);
    return parcel_add_path(tree, PUZZLES, g_file_test(own, G_FILE_TEST_IS_DIR) ? own : stock,
                           error);
}

static gboolean add_mpilab(Parcel *tree, GError **error)
{
    g_autofree char *source = install_path("share/mpilab/source.tar.gz");
    g_autofree char *stock = install_path("share/mpilab/labs");
    g_autoptr(GPtrArray) entries = files_list(stock, "*");
    for (guint index = 0; index < entries->len; index++) {
        const char *entry = entries->pdata[index];
        g_autofree char *name = g_build_filename("labs", files_name(entry), NULL);
        if (!is_lab_folder(files_name(entry)) && !g_str_equal(name, PUZZLES) &&
            !parcel_add_path(tree, name, entry, error))
            return FALSE;
    }
    parcel_add_text(tree, "solutions/README.md", "This copy of the course holds no solutions.\n");
    return parcel_add_archive(tree, source, error) &&
           contents_add_template(tree, "README.md", "handout.md", NULL, error);
}

// An existing assignment needs only a manifest, but a workspace needs a file to edit and a lesson.
static gboolean add_blanks(Parcel *tree, const GPtrArray *labs, GError **error)
{
    for (guint index = 0; index < labs->len; index++) {
        const Lab *lab = labs->pdata[index];
        const char *const fields[] = {"@TITLE@", lab->title, "@SOURCE@", lab->source, NULL};
        const char *const blanks[][2] = {{lab->source, "blank.c"}, {"README.md", "blank.md"}};
        for (size_t at = 0; at < G_N_ELEMENTS(blanks); at++) {
            g_autofree char *name = g_build_filename("labs", lab->id, blanks[at][0], NULL);
            if (!parcel_get(tree, name) &&
                !contents_add_template(tree, name, blanks[at][1], fields, error))
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean append_if_it_leads(const GMatchInfo *link, GString *page, void *tree)
{
    g_autofree char *target = g_match_info_fetch_named(link, "target");
    g_autofree char *kept = parcel_get(tree, target) ? g_match_info_fetch(link, 0)
                                                     : g_match_info_fetch_named(link, "words");
    g_string_append(page, kept);
    return FALSE;
}

// The manual links to every stock lab. A link to a file that was left out becomes its words.
static void unlink_what_is_absent(Parcel *tree)
{
    g_autoptr(GRegex) links =
        g_regex_new("\\[(?<words>[^]]*)]\\(\\.\\./(?<target>[^)#]*)[^)]*\\)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) names = parcel_list(tree, "docs/*.md");
    for (guint index = 0; index < names->len; index++) {
        gsize size;
        const char *text = g_bytes_get_data(parcel_get(tree, names->pdata[index]), &size);
        g_autofree char *page = g_regex_replace_eval(links, text ? text : "", (gssize)size, 0, 0,
                                                     append_if_it_leads, tree, NULL);
        parcel_add_text(tree, names->pdata[index], page);
    }
}

static gboolean holds_no_solution(const Parcel *tree, const GPtrArray *labs, GError **error)
{
    for (guint index = 0; index < labs->len; index++) {
        const Lab *lab = labs->pdata[index];
        g_autoptr(GBytes) solution = lab_read_solution(lab, lab->source, NULL);
        const char *copy = solution ? parcel_find(tree, solution) : NULL;
        if (copy) {
            g_set_error(error, COURSE_ERROR, 0, "%s is a copy of the solution of %s; move it away",
                        copy, lab->id);
            return FALSE;
        }
    }
    return TRUE;
}

typedef struct {
    const GPtrArray *labs;
    ReferenceUse use;
    const char *root;
    ProgressBar bar;
    GError *error; // the first
} Recorder;

static json_t *record_one(int job, void *data, GError **error)
{
    const Recorder *recorder = data;
    const Lab *lab = recorder->labs->pdata[job];
    g_autofree char *folder = g_build_filename(recorder->root, lab->id, REFERENCE_FOLDER, NULL);
    return reference_record(lab, recorder->use, folder, error) ? json_object() : NULL;
}

static void collect(int job G_GNUC_UNUSED, json_t *result G_GNUC_UNUSED, const GError *error,
                    void *data)
{
    Recorder *recorder = data;
    if (error && !recorder->error)
        recorder->error = g_error_copy(error);
}

static gboolean watch(int finished, void *data, GError **error)
{
    Recorder *recorder = data;
    progress_bar_show(&recorder->bar, finished);
    if (!recorder->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&recorder->error));
    return FALSE;
}

static gboolean add_references(Parcel *tree, const GPtrArray *labs, ReferenceUse use,
                               GError **error)
{
    g_autoptr(Box) box = box_new(error);
    if (!box)
        return FALSE;
    Recorder recorder = {labs, use, box_path(box), progress_bar_new((int)labs->len), NULL};
    const Pool pool = {(int)labs->len, 0, record_one, collect, &recorder};
    const gboolean recorded = pool_run_watched(&pool, watch, error);
    progress_bar_end(&recorder.bar);
    return recorded && parcel_add_path(tree, "labs", box_path(box), error);
}

Parcel *contents_make_tree(const Contents *contents, ReferenceUse use, GError **error)
{
    g_autoptr(Parcel) tree = parcel_new();
    if (!add_mpilab(tree, error) || !add_puzzles(tree, contents->course, error) ||
        !contents_add_labs(tree, contents, error) || !add_blanks(tree, contents->labs, error) ||
        !holds_no_solution(tree, contents->course->labs, error) ||
        !add_references(tree, contents->labs, use, error))
        return NULL;
    unlink_what_is_absent(tree);
    return g_steal_pointer(&tree);
}

gboolean contents_add_template(Parcel *parcel, const char *name, const char *template,
                               const char *const *fields, GError **error)
{
    g_autofree char *folder = install_path("share/mpilab/templates");
    g_autofree char *path = g_build_filename(folder, template, NULL);
    g_autofree char *original = files_read_text(path, error);
    if (!original)
        return FALSE;
    g_autoptr(GString) text = g_string_new(original);
    for (; fields && *fields; fields += 2)
        g_string_replace(text, fields[0], fields[1], 0);
    parcel_add_text(parcel, name, text->str);
    return TRUE;
}
