// The places where MPI could have gone another way: wildcard sources, and the calls that
// complete any or some of their requests.
#pragma once

#include "model/causality.h"
#include "trace/live.h"

// One way that a choice can go.
typedef struct {
    int32_t value;   // as a Plan has it
    Index operation; // the send that is taken, or the first operation that the call completes
} Resolution;

typedef struct {
    int rank;
    guint number; // among the rank's choices, as a plan counts them
    Index call;
    Index receive;    // the wildcard receive or probe; NONE for a choice among requests
    Resolution taken; // its operation is NONE if the choice was never made
    bool forced;
} Choice;

// All of a run's, by rank and then in order.
GArray *choices_list(const Model *model);

// The Resolutions, other than the one taken, that the standard allows given all that came before.
GArray *choice_alternatives(const Model *model, const Causality *causality, const Choice *choice);

// Whether the outcome taken could have come about without a plan.
bool choice_was_possible(const Model *model, const Causality *causality, const Choice *choice);

// Whether `other` can be held to its outcome while `changed` is given a new one.
bool choice_is_independent(const Model *model, const Causality *causality, const Choice *other,
                           const Choice *changed);
