#include "roster/bundle.h"

#include "course/files.h"
#include "roster/unicode.h"

#include <archive.h>
#include <archive_entry.h>

static la_ssize_t append(struct archive *archive G_GNUC_UNUSED, void *zip, const void *bytes,
                         size_t size)
{
    g_string_append_len(zip, bytes, (gssize)size);
    return (la_ssize_t)size;
}

static gboolean add_page(struct archive *archive, const char *name, GBytes *page)
{
    gsize size;
    const void *bytes = g_bytes_get_data(page, &size);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_mtime(entry, time(NULL), 0);
    const gboolean added = archive_write_header(archive, entry) >= ARCHIVE_WARN &&
                           archive_write_data(archive, bytes, size) == (la_ssize_t)size;
    archive_entry_free(entry);
    return added;
}

gboolean bundle_write(const Roster *roster, const Store *store, GError **error)
{
    G_GNUC_UNUSED g_auto(UnicodeScope) scope = unicode_enter();
    g_autoptr(GString) zip = g_string_new(NULL);
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    archive_write_set_bytes_in_last_block(archive, 1);
    gboolean well = archive_write_open(archive, zip, NULL, append, NULL) == ARCHIVE_OK;
    for (guint index = 0; well && index < roster->students->len; index++) {
        const Student *student = roster->students->pdata[index];
        g_autofree char *path = store_path(store, "feedback/%s.html", student->id);
        g_autoptr(GBytes) page = files_read(path, error);
        well = page && add_page(archive, student->feedback, page);
    }
    well = well && archive_write_close(archive) == ARCHIVE_OK;
    if (!well && error && !*error)
        g_set_error(error, ROSTER_ERROR, 0, "cannot zip the feedback: %s",
                    archive_error_string(archive));
    archive_write_free(archive);
    g_autofree char *path = store_path(store, "feedback.zip");
    return well && store_write(path, zip->str, (gssize)zip->len, error);
}
