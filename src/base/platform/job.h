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
void job_cancel(Job *job);
bool job_was_cancelled(const Job *job);
double job_fraction(const Job *job);
double job_seconds(const Job *job);  // Since it started.
void *job_data(const Job *job);
// Once it is done: NULL if it succeeded.
const Error *job_error(const Job *job);
// Cancels it and returns at once. Its arena goes when no freed job is still running, so a job may
// read another's arena if it is freed first. Accepts NULL.
void job_free(Job *job);

// Asks that frames and inputs be held back until `job` is done, for `seconds` at most.
void job_expect(Job *job, double seconds);
bool job_take_expectation(void);  // Whether that has been asked since the last call.
bool job_is_expected(void);       // Whether it still holds.

// How many jobs are not done, in the whole program.
int job_running_count(void);
// Has `notify` called on the worker as each job ends. After this returns, the last one is not.
void job_set_notify(void (*notify)(void));

// These block, so nothing in app_tick may call them.

bool job_wait(Job *job, double seconds);  // Returns whether it was done in time.
void job_wait_for_expected(void);
void job_stop_all(void);  // Cancels every job, and returns when none runs.
