// The predict-then-run programs in a course's labs/puzzles/. docs/quiz.md documents the format.
#pragma once

#include "course/course.h"

// X(name, the answer's word in a file, its text, what it means)
#define FORECAST_TABLE(X)                                                                        \
    X(FINISHES, "finishes", "always finishes", "it is correct, with the same result every time") \
    X(DEADLOCKS, "deadlocks", "deadlocks", "a rank waits for ever, however much MPI buffers")    \
    X(BUFFERING, "buffering", "depends on buffering",                                            \
      "it finishes only if MPI chooses to buffer a message")                                     \
    X(VARIES, "varies", "result varies", "it finishes, but MPI allows more than one result")     \
    X(ERRONEOUS, "erroneous", "erroneous",                                                       \
      "a call or a buffer is misused, so anything may happen: it may hang, fail or seem to work")

typedef enum {
#define X(name, word, text, meaning) FORECAST_##name,
    FORECAST_TABLE(X)
#undef X
    FORECAST_OTHER, // the puzzle has choices of its own
} Forecast;

typedef struct {
    int number;
    char *name;   // "swap", from 03-swap.c
    char *source; // exactly what is shown and what is run
    int ranks;
    char *question;
    GStrv choices; // lettered from 'a'
    int answer;    // among them
    Forecast forecast;
    char *why; // Markdown
    char *lab; // its id
    // The rest may be NULL.
    char *myth;    // the false belief that it refutes, as Markdown
    char *finding; // the class that a run must get
    char *prints;  // a pattern for the words that a run must print, rank after rank
    char *checked; // what a run does show, where it cannot show the answer
} Puzzle;

// Of Puzzle, in order, and never empty. Errors name the file.
GPtrArray *puzzles_load(const Course *course, GError **error);

// By "3", "swap" or "03-swap".
const Puzzle *puzzles_find(const GPtrArray *puzzles, const char *name, GError **error);

// The choice with this letter, text or forecast's word; or -1.
int puzzle_choice(const Puzzle *puzzle, const char *typed);
