/* What the LDA front end and a sampler know of each other.
 *
 * The front end has main(). It reads the corpus, gives each rank a share of the documents, and
 * calls the three functions below, which a sampler defines. It works out the likelihood, the top
 * words and the model files from the assignments alone, so a sampler may keep its counts in any
 * form: whole, merged or passed round a ring. */
#ifndef LDA_H
#define LDA_H

#include <mpi.h>
#include <stddef.h>
#include <stdint.h>

/* One rank's share of the work. The front end owns it, and it outlives the sampler. */
struct lda_shard {
    /* The same on every rank. */
    MPI_Comm comm;
    int topic_count;    /* K */
    int word_count;     /* V, the size of the whole vocabulary */
    double alpha, beta; /* symmetric priors, above zero; alpha is for one topic, not their sum */
    const char *kernel; /* the value of -kernel, or NULL; a sampler may ignore it */

    uint64_t seed; /* differs from rank to rank */

    /* Document d is tokens starts[d] to starts[d + 1] - 1. A document may be empty, and a rank may
     * have none. Documents before first_sampled are the trained model under -inf: count their
     * tokens, but leave their topics alone. In training, first_sampled is 0. */
    int document_count;
    int first_sampled;
    const int *starts;
    const int *words; /* each token's word, 0 to V - 1 */
    int *topics;      /* each token's topic, 0 to K - 1; filled in before the sampler starts */
};

struct lda_sampler;

/* Every rank makes these calls together, from the main thread (MPI_THREAD_FUNNELED). */

/* Builds the counts. A sampler that cannot do the job calls lda_fail on every rank. */
struct lda_sampler *lda_sampler_create(const struct lda_shard *shard);

/* Draws a new topic for each sampled token, once, and leaves it in shard->topics. */
void lda_sampler_sweep(struct lda_sampler *sampler);

void lda_sampler_destroy(struct lda_sampler *sampler);

/* The front end offers a sampler these. */

/* Prints the message once and ends the job with status 1. Call it on every rank, or on rank 0. */
_Noreturn void lda_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed memory that starts on a cache line, to be released with free. Ends the job if there is
 * none. */
void *lda_allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/* Makes room for `count` items in an array that has room for *room, and may move it. */
void *lda_grow(void *array, size_t *room, size_t count, size_t size)
    __attribute__((returns_nonnull));

/* The next 64 random bits of the stream that *state names (SplitMix64). */
static inline uint64_t lda_random_bits(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/* A uniform number that is at least 0 and always below 1. */
static inline double lda_random_uniform(uint64_t *state)
{
    return (double)(int64_t)(lda_random_bits(state) >> 11) * 0x1p-53;
}

#endif
