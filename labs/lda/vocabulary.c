#include "vocabulary.h"

#include "job.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The slot that holds the word, or the empty one where it belongs. */
static int *find_slot(const struct vocabulary *vocabulary, const char *word)
{
    for (size_t hash = crc32_z(0, (const Bytef *)word, strlen(word));; hash++) {
        int *slot = &vocabulary->slots[hash & (vocabulary->slot_count - 1)];
        if (*slot == 0 || strcmp(vocabulary->words[*slot - 1], word) == 0)
            return slot;
    }
}

int vocabulary_find(const struct vocabulary *vocabulary, const char *word)
{
    return vocabulary->slots ? *find_slot(vocabulary, word) - 1 : NO_WORD;
}

static void double_slots(struct vocabulary *vocabulary)
{
    free(vocabulary->slots);
    vocabulary->slot_count = vocabulary->slot_count ? 2 * vocabulary->slot_count : 1024;
    vocabulary->slots = lda_allocate(vocabulary->slot_count, sizeof(int));
    for (int id = 0; id < vocabulary->count; id++)
        *find_slot(vocabulary, vocabulary->words[id]) = id + 1;
}

int vocabulary_add(struct vocabulary *vocabulary, const char *word)
{
    if (2 * (size_t)vocabulary->count >= vocabulary->slot_count)
        double_slots(vocabulary);
    int *slot = find_slot(vocabulary, word);
    if (*slot == 0) {
        if (vocabulary->count == MOST_WORDS)
            lda_fail("the corpus has more than %d different words, which is the limit", MOST_WORDS);
        vocabulary->words =
            lda_grow(vocabulary->words, &vocabulary->room, vocabulary->count + 1, sizeof(char *));
        vocabulary->words[vocabulary->count] = job_format("%s", word);
        *slot = ++vocabulary->count;
    }
    return *slot - 1;
}

void vocabulary_free(struct vocabulary *vocabulary)
{
    for (int id = 0; id < vocabulary->count; id++)
        free(vocabulary->words[id]);
    free(vocabulary->words);
    free(vocabulary->slots);
}
