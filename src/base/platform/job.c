#include "base/platform/job.h"

#include <assert.h>

#include "base/platform/clock.h"
#include "base/platform/thread.h"

struct Job {
  Arena *arena;
  JobWork work;
  void *data;
  Progress progress;
  Error error;
  bool succeeded;
  atomic_bool done;
  double started_at;
  bool is_freed;  // By its owner; its arena may have to last a little longer.
  Job *next;
};

static Mutex lock = MUTEX_INITIALIZER;
static Condition ended = CONDITION_INITIALIZER;
static void (*notify_end)(void);
static atomic_int running_count;
static Job *jobs;  // All whose arenas last.
static Job *expected;
static double expected_by;
static bool is_expectation_new;

// A job that was freed while it ran may still be reading what another made.
static void collect(void) {
  for (const Job *job = jobs; job; job = job->next)
    if (job->is_freed && !job->done) return;
  for (Job **link = &jobs; *link;) {
    Job *job = *link;
    if (job->is_freed) {
      *link = job->next;
      arena_free(job->arena);
    } else {
      link = &job->next;
    }
  }
}

static void mark_done(Job *job) {
  mutex_lock(&lock);
  atomic_store(&job->done, true);
  collect();
  atomic_fetch_sub(&running_count, 1);
  condition_wake_all(&ended);
  if (notify_end) notify_end();
  mutex_unlock(&lock);
}

static void *run_job(void *argument) {
  Job *job = argument;
  job->succeeded = job->work(job->arena, job->data, &job->progress, &job->error);
  mark_done(job);
  return NULL;
}

Job *job_start(Arena *arena, JobWork work, void *data) {
  Job *job = ARENA_NEW(arena, Job);
  job->arena = arena;
  job->work = work;
  job->data = data;
  job->started_at = clock_seconds();
  atomic_fetch_add(&running_count, 1);
  mutex_lock(&lock);
  job->next = jobs;
  jobs = job;
  mutex_unlock(&lock);
  Thread thread;
  if (thread_start(&thread, run_job, job)) {
    thread_detach(&thread);
  } else {
    error_set(&job->error, ERROR_MACHINE, "cannot start a thread");
    mark_done(job);
  }
  return job;
}

bool job_done(const Job *job) {
  return atomic_load((atomic_bool *)&job->done);
}

bool job_wait(Job *job, double seconds) {
  double deadline = clock_seconds() + seconds;
  mutex_lock(&lock);
  while (!job_done(job) && condition_wait_until(&ended, &lock, deadline)) continue;
  mutex_unlock(&lock);
  return job_done(job);
}

void job_cancel(Job *job) {
  progress_cancel(&job->progress);
}

bool job_was_cancelled(const Job *job) {
  return progress_cancelled(&job->progress);
}

double job_fraction(const Job *job) {
  return progress_fraction(&job->progress);
}

double job_seconds(const Job *job) {
  return clock_seconds() - job->started_at;
}

void *job_data(const Job *job) {
  return job->data;
}

const Error *job_error(const Job *job) {
  assert(job_done(job));
  return job->succeeded ? NULL : &job->error;
}

void job_free(Job *job) {
  if (!job) return;
  job_cancel(job);
  if (job == expected) expected = NULL;
  mutex_lock(&lock);
  assert(!job->is_freed);
  job->is_freed = true;
  collect();
  mutex_unlock(&lock);
}

void job_expect(Job *job, double seconds) {
  expected = job;
  expected_by = clock_seconds() + seconds;
  is_expectation_new = true;
}

bool job_take_expectation(void) {
  bool was_new = is_expectation_new;
  is_expectation_new = false;
  return was_new;
}

bool job_is_expected(void) {
  return expected && !job_done(expected) && clock_seconds() < expected_by;
}

void job_wait_for_expected(void) {
  if (job_is_expected()) job_wait(expected, expected_by - clock_seconds());
}

void job_stop_all(void) {
  mutex_lock(&lock);
  for (Job *job = jobs; job; job = job->next)
    if (!job->done) job_cancel(job);
  while (running_count > 0) condition_wait_until(&ended, &lock, clock_seconds() + 1);
  mutex_unlock(&lock);
}

int job_running_count(void) {
  return atomic_load(&running_count);
}

void job_set_notify(void (*notify)(void)) {
  mutex_lock(&lock);
  notify_end = notify;
  mutex_unlock(&lock);
}
