#include "launch/confine.h"

gboolean confine_begin(const char *const *secrets, GError **error)
{
    (void)secrets;
    (void)error;
    return TRUE;
}

char *confine_describe(void)
{
    return g_strdup("none");
}
