// The feedback pages as one zip, named as the system's bulk upload wants them.
#pragma once

#include "roster/store.h"

// From the store's feedback/ID.html, to its feedback.zip.
gboolean bundle_write(const Roster *roster, const Store *store, GError **error);
