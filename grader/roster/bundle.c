#include "roster/bundle.h"

#include "roster/parcel.h"

gboolean bundle_write(const Roster *roster, const Store *store, GError **error)
{
    g_autoptr(Parcel) pages = parcel_new();
    for (guint index = 0; index < roster->students->len; index++) {
        const Student *student = roster->students->pdata[index];
        g_autofree char *path = store_path(store, "feedback/%s.html", student->id);
        if (!parcel_add_path(pages, student->feedback, path, error))
            return FALSE;
    }
    g_autofree char *path = store_path(store, "feedback.zip");
    g_autoptr(GBytes) zip = parcel_seal(pages, path, error);
    return zip &&
           store_write(path, g_bytes_get_data(zip, NULL), (gssize)g_bytes_get_size(zip), error);
}
