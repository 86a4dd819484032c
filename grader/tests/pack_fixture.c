#include "tests/pack_fixture.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/wait.h>

void pack_make_course(void)
{
    MPILAB(0, "new", "total", "--course", "course");
    MPILAB(0, "new", "squares", "--kind", "program", "--course", "course");
}

void pack_extract(const char *archive, const char *folder)
{
    struct archive *reader = archive_read_new();
    archive_read_support_filter_gzip(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_format_zip(reader);
    cr_assert_eq(archive_read_open_filename(reader, archive, BUFSIZ), ARCHIVE_OK);
    struct archive_entry *entry;
    int status;
    while ((status = archive_read_next_header(reader, &entry)) == ARCHIVE_OK) {
        g_autofree char *path = g_build_filename(folder, archive_entry_pathname(entry), NULL);
        archive_entry_set_pathname(entry, path);
        cr_assert_eq(archive_read_extract(reader, entry, 0), ARCHIVE_OK, "%s", path);
    }
    cr_assert_eq(status, ARCHIVE_EOF);
    archive_read_free(reader);
}

void pack_edit(const char *path, const char *old, const char *with)
{
    g_autoptr(GString) text = g_string_new(cli_read(path));
    cr_assert_eq(g_string_replace(text, old, with, 1), 1, "no \"%s\" in %s", old, path);
    cli_write(path, text->str);
}

const char *pack_shell(int status, const char *script)
{
    const char *const command[] = {"/bin/sh", "-ec", script, NULL};
    g_autofree char *output = NULL, *errors = NULL;
    int ending;
    cr_assert(
        g_spawn_sync(NULL, (char **)command, NULL, 0, NULL, NULL, &output, &errors, &ending, NULL));
    cr_assert(WIFEXITED(ending) && WEXITSTATUS(ending) == status, "%s\nended with %#x:\n%s%s",
              script, ending, output, errors);
    return g_intern_string(output);
}
