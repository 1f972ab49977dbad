// Work on another thread, so that the window never waits. A job owns an arena, which holds what it
// was given and what it makes. The window's thread polls it in each pass, and is woken when it
// ends.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/progress.h"

typedef struct Job Job;

// Runs on the worker. It may touch only `data`, `arena` and things that nobody changes.
typedef bool (*JobWork)(Arena *arena, void *data, Progress *progress, Error *error);

// Takes over `arena`, in which `data` should lie.
Job *job_start(Arena *arena, JobWork work, void *data);
bool job_done(const Job *job);
// Returns whether it was done within `seconds`.
bool job_wait(Job *job, double seconds);
void job_cancel(Job *job);
bool job_was_cancelled(const Job *job);
double job_fraction(const Job *job);
double job_seconds(const Job *job);  // Since it started.
void *job_data(const Job *job);
// Once it is done: NULL if it succeeded.
const Error *job_error(const Job *job);
// Frees its arena. A job that is not done is cancelled and waited for. Accepts NULL.
void job_free(Job *job);

// How many jobs are not done, in the whole program.
int job_running_count(void);
// Has `notify` called on the worker as each job ends. After this returns, the last one is not.
void job_set_notify(void (*notify)(void));
