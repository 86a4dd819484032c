#include "planted.h"

#include <math.h>
#include <stdio.h>

enum {
    DOCUMENTS = 1250,
    SHORTEST = 100,
    LONGEST = 300,
    THEMES_A_DOCUMENT = 3
};
enum {
    NAMED_WORDS = 8,
    THEME_WORDS = 2000,
    SHARED_WORDS = 5000
};

/* Each theme's likeliest words. Its rarer ones come from a pool that all themes share. */
static const char *const themes[PLANTED_TOPICS][NAMED_WORDS] = {
    {"sea", "ship", "wave", "sail", "harbour", "tide", "anchor", "storm"},
    {"bread", "oven", "flour", "butter", "salt", "dough", "yeast", "crust"},
    {"star", "orbit", "planet", "moon", "comet", "galaxy", "telescope", "eclipse"},
    {"rank", "message", "send", "receive", "buffer", "tag", "barrier", "broadcast"},
    {"song", "piano", "chord", "melody", "drum", "violin", "choir", "rhythm"},
    {"tree", "leaf", "root", "forest", "oak", "moss", "branch", "acorn"},
    {"goal", "team", "match", "coach", "league", "referee", "pitch", "score"},
    {"court", "judge", "law", "jury", "trial", "witness", "appeal", "verdict"},
    {"train", "station", "ticket", "track", "platform", "tunnel", "signal", "carriage"},
    {"doctor", "nurse", "fever", "ward", "dose", "clinic", "pulse", "vaccine"},
};

static int draw_word(struct vocabulary *vocabulary, int theme, uint64_t *random)
{
    /* Zipf's law, as in real text: the nth word is about n times rarer than the first. */
    const int n = (int)pow(THEME_WORDS + 1, lda_random_uniform(random));
    if (n <= NAMED_WORDS)
        return vocabulary_add(vocabulary, themes[theme][n - 1]);
    uint64_t which = theme * THEME_WORDS + n;
    char word[16];
    snprintf(word, sizeof word, "word%d", (int)(lda_random_bits(&which) % SHARED_WORDS));
    return vocabulary_add(vocabulary, word);
}

void planted_generate(struct corpus *corpus, uint64_t seed)
{
    uint64_t random = 0x706c616e746564;
    for (int document = 0; document < DOCUMENTS; document++) {
        int mixture[THEMES_A_DOCUMENT];
        for (int i = 0; i < THEMES_A_DOCUMENT; i++)
            mixture[i] = lda_random_bits(&random) % PLANTED_TOPICS;
        const int length = SHORTEST + lda_random_bits(&random) % (LONGEST - SHORTEST);
        for (int i = 0; i < length; i++) {
            const int theme = mixture[lda_random_bits(&random) % THEMES_A_DOCUMENT];
            corpus_add_token(corpus, draw_word(&corpus->vocabulary, theme, &random),
                             lda_random_bits(&seed) % corpus->shard.topic_count);
        }
        corpus_end_document(corpus);
    }
}
