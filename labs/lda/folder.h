/* A folder of models, in which a set of files is replaced all together or not at all.
 *
 * New files are written in a hidden folder. Renaming that is the one step that commits them; they
 * are then moved into place. A run killed before the step has changed nothing, and the moves of
 * one killed after it are finished by the next folder_open. For rank 0; trouble fails the job. */
#ifndef FOLDER_H
#define FOLDER_H

#include <stdbool.h>
#include <stdio.h>

struct folder {
    const char *path;
    int descriptor;
    int staging;
};

/* Waits for any other run that has the folder open. Borrows the path. */
struct folder folder_open(const char *path);
void folder_close(struct folder *folder);

/* Makes the folder and its parents, and checks that files can be written there. */
void folder_prepare(const char *path);

bool folder_has(const struct folder *folder, const char *name, const char *extension);

void folder_begin(struct folder *folder);

/* A file of the new set. One that is left empty removes the old file of its name. */
FILE *folder_create(struct folder *folder, const char *name, const char *extension);

/* Closes such a file, and fails if any write to it did. */
void folder_finish_file(struct folder *folder, FILE *file);

/* Adds a copy of an existing file to the new set. */
void folder_copy(struct folder *folder, const char *from, const char *to, const char *extension);

void folder_commit(struct folder *folder);

#endif
