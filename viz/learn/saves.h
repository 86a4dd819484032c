// Notices when one file is saved with new text, in place or by renaming. Change events make that
// quick, and a look now and then makes it sure, since some mounts send none.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    SAVES_LOOK_MILLISECONDS = 400
};

typedef struct Saves Saves;

// `events` is an epoll descriptor, which becomes readable when it is time to ask.
Saves *saves_new(const char *path, int events);
void saves_free(Saves *saves);

// Whether the text has changed since it was last asked.
bool saves_changed(Saves *saves);

// As of then, and fit to be shown. Free with g_free.
char *saves_text(const Saves *saves);
