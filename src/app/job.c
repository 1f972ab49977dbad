#include "app/job.h"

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
  Thread thread;
};

static Mutex lock = MUTEX_INITIALIZER;
static Condition ended = CONDITION_INITIALIZER;
static void (*notify_end)(void);
static atomic_int running_count;

static void mark_done(Job *job) {
  mutex_lock(&lock);
  atomic_store(&job->done, true);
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
  if (!thread_start(&job->thread, run_job, job)) {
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
  return job->succeeded ? NULL : &job->error;
}

void job_free(Job *job) {
  if (!job) return;
  job_cancel(job);
  thread_join(&job->thread);
  arena_free(job->arena);
}

int job_running_count(void) {
  return atomic_load(&running_count);
}

void job_set_notify(void (*notify)(void)) {
  mutex_lock(&lock);
  notify_end = notify;
  mutex_unlock(&lock);
}
