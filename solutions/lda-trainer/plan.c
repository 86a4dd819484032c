#include "plan.h"

#include <stdlib.h>

/* More documents than a batch needs, so that it can pass over those whose next word it has. */
enum {
    OPEN_DOCUMENTS = 2 * PLAN_BATCH
};

/* Words are grouped within tiles of consecutive documents: few enough that their counts stay in the
 * cache, and enough that a visit to a word pays for reading its list. */
enum {
    TILE_TOKENS_A_WORD = 80
};

static void append(struct plan *plan, struct token token)
{
    if (plan->token_count == 0 || plan->tokens[plan->token_count - 1].document != token.document)
        plan->run_count++;
    plan->run_sizes[plan->run_count - 1]++;
    plan->tokens[plan->token_count++] = token;
}

struct plan *plan_by_document(const struct lda_shard *shard, const struct blocks *blocks)
{
    const int *starts = shard->starts + shard->first_sampled;
    const int documents = shard->document_count - shard->first_sampled;
    int *sizes = lda_allocate(blocks->count, sizeof *sizes);
    for (int i = starts[0]; i < starts[documents]; i++)
        sizes[blocks->places[shard->words[i]] % blocks->count]++;

    struct plan *plans = lda_allocate(blocks->count, sizeof *plans);
    for (int block = 0; block < blocks->count; block++) {
        const size_t size = sizes[block];
        plans[block].tokens = lda_allocate(size + PLAN_BATCH, sizeof(struct token));
        plans[block].run_sizes =
            lda_allocate(sizes[block] < documents ? sizes[block] : documents, sizeof(int));
    }
    for (int document = 0; document < documents; document++)
        for (int i = starts[document]; i < starts[document + 1]; i++) {
            const int place = blocks->places[shard->words[i]];
            append(&plans[place % blocks->count],
                   (struct token){document, place / blocks->count, i});
        }
    free(sizes);
    return plans;
}

void plan_interleave(struct plan *plan, int rows)
{
    struct {
        const struct token *next, *end;
    } open[OPEN_DOCUMENTS] = {0};
    struct plan mixed = {
        .tokens = lda_allocate((size_t)plan->token_count + PLAN_BATCH, sizeof(struct token))};
    int *last_run = lda_allocate(rows, sizeof *last_run); /* that took each word, from 1 */
    const struct token *unopened = plan->tokens;
    int opened = 0, turn = 0;
    size_t room = 0;

    while (mixed.token_count < plan->token_count) {
        mixed.run_sizes = lda_grow(mixed.run_sizes, &room, mixed.run_count + 1, sizeof(int));
        int size = 0;
        mixed.run_count++;
        for (int tries = 0; tries < OPEN_DOCUMENTS && size < PLAN_BATCH; tries++) {
            turn = (turn + 1) % OPEN_DOCUMENTS;
            if (open[turn].next == open[turn].end && opened < plan->run_count) {
                open[turn].next = unopened;
                open[turn].end = unopened += plan->run_sizes[opened++];
            }
            const struct token *token = open[turn].next;
            if (token == open[turn].end || last_run[token->row] == mixed.run_count)
                continue;
            last_run[token->row] = mixed.run_count;
            mixed.tokens[mixed.token_count++] = *open[turn].next++;
            size++;
        }
        mixed.run_sizes[mixed.run_count - 1] = size;
    }
    free(last_run);
    plan_free(plan);
    *plan = mixed;
}

/* Appends the tokens in order of row, with a run for each row that has any. */
static void append_by_word(struct plan *plan, size_t *room, const struct token *tokens, int count,
                           int rows)
{
    int *next = lda_allocate(rows, sizeof *next); /* first a row's size, then its next free place */
    for (int i = 0; i < count; i++)
        next[tokens[i].row]++;
    for (int row = 0; row < rows; row++) {
        const int size = next[row];
        next[row] = plan->token_count;
        plan->token_count += size;
        if (size == 0)
            continue;
        plan->run_sizes = lda_grow(plan->run_sizes, room, plan->run_count + 1, sizeof(int));
        plan->run_sizes[plan->run_count++] = size;
    }
    for (int i = 0; i < count; i++)
        plan->tokens[next[tokens[i].row]++] = tokens[i];
    free(next);
}

void plan_group_words(struct plan *plan, int rows)
{
    struct plan grouped = {
        .tokens = lda_allocate((size_t)plan->token_count + PLAN_BATCH, sizeof(struct token))};
    size_t room = 0;
    const long long tiles = plan->token_count / ((long long)rows * TILE_TOKENS_A_WORD) + 1;
    for (long long tile = 1; tile <= tiles; tile++) {
        const int first = grouped.token_count, end = (int)(plan->token_count * tile / tiles);
        append_by_word(&grouped, &room, plan->tokens + first, end - first, rows);
    }
    plan_free(plan);
    *plan = grouped;
}

void plan_free(struct plan *plan)
{
    free(plan->tokens);
    free(plan->run_sizes);
}
