// What the families of findings share. Each family adds to the diagnosis what it can prove.
#pragma once

#include "diagnose/diagnose.h"
#include "model/causality.h"

typedef struct {
    const Evidence *evidence;
    const Model *model;
    GPtrArray *findings;
    Doubts doubts;
    Causality *causality;  // made on first use
    GStringChunk *phrases; // owns what the phrase_ functions return
    GHashTable *once;
} Diagnosis;

typedef enum {
    FAULTS_OWN,    // what the probe's checks found
    FAULTS_ECHOES, // crashes and Open MPI's errors, which any earlier mistake may have caused
    FAULTS_LAST, // lost requests and warnings, which say less than any other finding at their line
    FAULTS_LEAKS,
} FaultGroup;

void diagnose_collective_disagreement(Diagnosis *diagnosis);
void diagnose_collective_absence(Diagnosis *diagnosis);
void diagnose_faults(Diagnosis *diagnosis, FaultGroup group);
void diagnose_message_contents(Diagnosis *diagnosis);
void diagnose_packing(Diagnosis *diagnosis);
void diagnose_ready_sends(Diagnosis *diagnosis);
void diagnose_buffered_sends(Diagnosis *diagnosis);
void diagnose_deadlock(Diagnosis *diagnosis);
void diagnose_lucky_tests(Diagnosis *diagnosis);
void diagnose_unreceived(Diagnosis *diagnosis);
void diagnose_unsafe_buffering(Diagnosis *diagnosis);

// Takes the finding, and drops it if an error already stands at one of its lines. Where that is the
// same mistake on another rank, the rank is added to it.
void diagnosis_add(Diagnosis *diagnosis, Finding *finding);

// True the first time for these sites, so that a loop's repeats cost nothing.
bool diagnosis_is_new(Diagnosis *diagnosis, FindingClass class, const Operation *first,
                      const Operation *second);

void diagnosis_cite(const Diagnosis *diagnosis, Finding *finding, Index call);

// Cites the call that posted it and, for a persistent request, the one that described it.
void diagnosis_cite_operation(const Diagnosis *diagnosis, Finding *finding,
                              const Operation *operation);

const Causality *diagnosis_causality(Diagnosis *diagnosis);

// Phrases last as long as the diagnosis.
const char *phrase(const Diagnosis *diagnosis, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *phrase_ranks(const Diagnosis *diagnosis, const gboolean *chosen);
const char *phrase_line(const Diagnosis *diagnosis, Site site);                      // "line 14"
const char *phrase_amount(const Diagnosis *diagnosis, int rank, const Block *block); // "3 MPI_INT"
