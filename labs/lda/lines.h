/* A text file, gzipped or not, read a line at a time on rank 0. Lines may have any length and end
 * in LF or CRLF; a byte-order mark is skipped. Any trouble fails the job. */
#ifndef LINES_H
#define LINES_H

#include <stdbool.h>
#include <stddef.h>

struct lines;

struct lines *lines_open(const char *path);
void lines_close(struct lines *lines);

/* Before the first line is read: the start of the file, some thousands of bytes of it. */
const char *lines_peek(const struct lines *lines);

/* Moves to the next line. False at the end of the file. */
bool lines_next(struct lines *lines);

/* Moves to the next line that has a token. */
bool lines_next_filled(struct lines *lines);

/* The line's next token, valid until the next line, or NULL. Spaces and tabs separate tokens. */
char *lines_token(struct lines *lines);

/* Whether the line has a token left. */
bool lines_has_token(struct lines *lines);

/* The value of `text`, which must be a whole number from least to most. `what` names it in the
 * message, and NULL for text means that it is missing. */
int lines_number(const struct lines *lines, const char *text, const char *what, int least,
                 int most);

/* Moves to the next filled line, which must be one such number. */
int lines_header(struct lines *lines, const char *what, int least, int most);

/* Fails if the line has a token left. */
void lines_expect_end(struct lines *lines);

/* Fails the job with the file's name, the line's number and this message. */
_Noreturn void lines_fail(const struct lines *lines, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
