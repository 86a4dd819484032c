// The standard: below MPI_THREAD_SERIALIZED only the thread that started MPI may call it, and below
// MPI_THREAD_MULTIPLE only one thread at a time.
#pragma once

#include "probe/probe.h"

void threads_start(int level); // on the thread that starts MPI

// Parks the thread if another has stopped the rank.
void threads_obey(void);

// Around each call of a program that has threads. False for a call that is not to be recorded: one
// from inside another, or a query beside another thread's call.
bool threads_enter(CallId call, Site site);
void threads_leave(void);
