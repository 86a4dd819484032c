#include "topics.h"

#include "job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct topics topics_sort(const struct lda_shard *shard, int document_count)
{
    const int tokens = shard->starts[document_count], topic_count = shard->topic_count;
    int *starts = lda_allocate(topic_count + 1, sizeof *starts), strays = 0;
    for (int i = 0; i < tokens; i++) {
        const int topic = shard->topics[i];
        if (topic >= 0 && topic < topic_count)
            starts[topic]++;
        else
            strays++;
    }
    MPI_Allreduce(MPI_IN_PLACE, &strays, 1, MPI_INT, MPI_SUM, job.comm);
    if (strays > 0)
        lda_fail("the sampler gave %d tokens a topic outside 0 to %d", strays, topic_count - 1);

    for (int k = 1; k <= topic_count; k++)
        starts[k] += starts[k - 1];
    int *words = lda_allocate(tokens, sizeof *words);
    for (int i = 0; i < tokens; i++)
        words[--starts[shard->topics[i]]] = shard->words[i];
    return (struct topics){shard, document_count, starts, words};
}

void topics_free(struct topics *topics)
{
    free(topics->starts);
    free(topics->words);
}

int topics_count_words(const struct topics *topics, int topic, int *counts)
{
    const int word_count = topics->shard->word_count;
    memset(counts, 0, word_count * sizeof *counts);
    for (int i = topics->starts[topic]; i < topics->starts[topic + 1]; i++)
        counts[topics->words[i]]++;
    MPI_Reduce(job.rank == 0 ? MPI_IN_PLACE : counts, job.rank == 0 ? counts : NULL, word_count,
               MPI_INT, MPI_SUM, 0, job.comm);
    int total = 0;
    for (int word = 0; word < word_count; word++)
        total += counts[word];
    return total;
}

static int by_falling_count(const void *left, const void *right)
{
    const struct word_count *a = left, *b = right;
    return a->count != b->count ? b->count - a->count : a->word - b->word;
}

int topics_rank_words(const int *counts, const int *words, int offered, struct word_count *top,
                      int wanted)
{
    /* Most words are absent from a topic, and only the first few of those can be wanted. */
    struct word_count *ranked = lda_allocate(offered, sizeof *ranked);
    int count = 0;
    for (int i = 0; i < offered; i++) {
        const int word = words ? words[i] : i;
        if (counts[word] > 0 || i < wanted)
            ranked[count++] = (struct word_count){word, counts[word]};
    }
    qsort(ranked, count, sizeof *ranked, by_falling_count);
    count = count < wanted ? count : wanted;
    memcpy(top, ranked, count * sizeof *top);
    free(ranked);
    return count;
}

/* The likelihood has a Dirichlet-multinomial term for each document (over its tokens' topics) and
 * for each topic (over its tokens' words). An urn scores one such term at a time. */
enum {
    TABULATED = 256
};

struct urn {
    double prior;
    int kinds;
    int *counts;
    double rising[TABULATED]; /* log_rising(prior, n) */
};

/* log(x (x + 1) ... (x + n - 1)) */
static double log_rising(double x, int n)
{
    return lgamma(x + n) - lgamma(x);
}

static struct urn urn_create(double prior, int kinds)
{
    struct urn urn = {prior, kinds, lda_allocate(kinds, sizeof(int)), {0}};
    for (int n = 1; n < TABULATED; n++)
        urn.rising[n] = urn.rising[n - 1] + log(prior + (n - 1));
    return urn;
}

static double urn_score(struct urn *urn, const int *items, int count)
{
    for (int i = 0; i < count; i++)
        urn->counts[items[i]]++;
    double sum = -log_rising(urn->kinds * urn->prior, count);
    for (int i = 0; i < count; i++) {
        const int n = urn->counts[items[i]];
        urn->counts[items[i]] = 0; /* so each kind scores once, and the urn ends empty */
        sum += n < TABULATED ? urn->rising[n] : log_rising(urn->prior, n);
    }
    return sum;
}

static double score_documents(const struct topics *topics)
{
    const struct lda_shard *shard = topics->shard;
    struct urn urn = urn_create(shard->alpha, shard->topic_count);
    double sum = 0;
    for (const int *start = shard->starts; start < shard->starts + topics->document_count; start++)
        sum += urn_score(&urn, shard->topics + start[0], start[1] - start[0]);
    free(urn.counts);
    return sum;
}

/* Each rank scores a range of topics, so that none needs the whole word-topic table. */
static int first_topic(int rank, int topic_count)
{
    return (int)((long long)topic_count * rank / job.ranks);
}

/* The tokens of this rank's topics, rank after rank. all_starts has every rank's `starts`. */
static int *exchange_words(const struct topics *topics, const int *all_starts, int *offsets)
{
    const int topic_count = topics->shard->topic_count, ranks = job.ranks;
    const int first = first_topic(job.rank, topic_count);
    const int end = first_topic(job.rank + 1, topic_count);
    int *sent = lda_allocate(3 * (size_t)ranks, sizeof(int));
    int *sent_from = sent + ranks, *received = sent_from + ranks, total = 0;
    for (int rank = 0; rank < ranks; rank++) {
        const int *starts = all_starts + (size_t)rank * (topic_count + 1);
        sent_from[rank] = topics->starts[first_topic(rank, topic_count)];
        sent[rank] = topics->starts[first_topic(rank + 1, topic_count)] - sent_from[rank];
        offsets[rank] = total;
        total += received[rank] = starts[end] - starts[first];
    }
    int *words = lda_allocate(total, sizeof *words);
    MPI_Alltoallv(topics->words, sent, sent_from, MPI_INT, words, received, offsets, MPI_INT,
                  job.comm);
    free(sent);
    return words;
}

static double score_topics(const struct topics *topics)
{
    const struct lda_shard *shard = topics->shard;
    const int width = shard->topic_count + 1;
    int *all_starts = lda_allocate((size_t)job.ranks * width, sizeof *all_starts);
    MPI_Allgather(topics->starts, width, MPI_INT, all_starts, width, MPI_INT, job.comm);
    int *offsets = lda_allocate(job.ranks, sizeof *offsets);
    int *words = exchange_words(topics, all_starts, offsets), *joined = NULL;

    struct urn urn = urn_create(shard->beta, shard->word_count);
    const int end = first_topic(job.rank + 1, shard->topic_count);
    size_t room = 0;
    double sum = 0;
    for (int topic = first_topic(job.rank, shard->topic_count); topic < end; topic++) {
        int count = 0;
        for (int rank = 0; rank < job.ranks; rank++) {
            const int *start = all_starts + (size_t)rank * width + topic;
            const int more = start[1] - start[0];
            joined = lda_grow(joined, &room, count + more, sizeof *joined);
            memcpy(joined + count, words + offsets[rank], more * sizeof *joined);
            offsets[rank] += more;
            count += more;
        }
        sum += urn_score(&urn, joined, count);
    }
    free(urn.counts);
    free(joined);
    free(words);
    free(offsets);
    free(all_starts);
    return sum;
}

double topics_log_likelihood(const struct topics *topics)
{
    const double part = score_documents(topics) + score_topics(topics);
    double sum = 0;
    MPI_Reduce(&part, &sum, 1, MPI_DOUBLE, MPI_SUM, 0, job.comm);
    return sum;
}
