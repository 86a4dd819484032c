/* Words and their ids, which count from 0 in the order added. Only rank 0 has one. */
#ifndef VOCABULARY_H
#define VOCABULARY_H

#include <stddef.h>

enum {
    NO_WORD = -1,
    MOST_WORDS = 100000000
};

/* All zeros is an empty vocabulary. */
struct vocabulary {
    char **words; /* by id */
    int count;
    size_t room;
    int *slots; /* a hash table of id + 1 */
    size_t slot_count;
};

/* The word's id, or NO_WORD. */
int vocabulary_find(const struct vocabulary *vocabulary, const char *word);

/* The word's id. A new word is copied. */
int vocabulary_add(struct vocabulary *vocabulary, const char *word);

void vocabulary_free(struct vocabulary *vocabulary);

#endif
