/* Models in the files of GibbsLDA++: NAME.tassign, .theta, .phi, .others, .twords, wordmap.txt. */
#ifndef MODEL_H
#define MODEL_H

#include "corpus.h"
#include "options.h"

/* On rank 0, adds a saved model's documents, topics, priors and vocabulary to an empty corpus.
 * Returns the number of sweeps that it has had. */
int model_read(struct corpus *corpus, const char *directory, const char *name);

/* Collective; only rank 0 needs the directory and the name. Replaces the model of that name, all
 * at once. Under -estc the old one is kept, as NAME-1, NAME-2 or the next that is free. */
void model_write(struct corpus *corpus, const struct options *options, const char *directory,
                 const char *name, int sweeps);

#endif
