/* Corpus files: GibbsLDA++, UCI bag-of-words, and plain text with a document a line. */
#ifndef INPUT_H
#define INPUT_H

#include "corpus.h"
#include "options.h"

/* On rank 0, adds the file's documents to the corpus, with random topics. Under -inf the
 * vocabulary stays as it is, and unknown words are left out. */
void input_read(struct corpus *corpus, const char *path, const struct options *options);

#endif
