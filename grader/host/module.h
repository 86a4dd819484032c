// The shared object that holds a student's code and a lab's driver.
#pragma once

// Loads it the first time. After that, puts its variables back as they were when it was loaded.
void module_prepare(const char *path);

void *module_function(const char *name);
