// A lab's README.md.
#pragma once

#include <glib.h>

// The text of each ```c block that defines main.
GPtrArray *lesson_examples(const char *markdown);
