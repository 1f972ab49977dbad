#include "app/job.h"

#include <pthread.h>

#include "base/clock.h"

struct Job {
  Arena *arena;
  JobWork work;
  void *data;
  Progress progress;
  Error error;
  bool succeeded, has_thread;
  atomic_bool done;
  double started_at;
  pthread_t thread;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t ended = PTHREAD_COND_INITIALIZER;
static void (*notify_end)(void);
static atomic_int running_count;

static void mark_done(Job *job) {
  pthread_mutex_lock(&lock);
  atomic_store(&job->done, true);
  atomic_fetch_sub(&running_count, 1);
  pthread_cond_broadcast(&ended);
  if (notify_end) notify_end();
  pthread_mutex_unlock(&lock);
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
  job->has_thread = pthread_create(&job->thread, NULL, run_job, job) == 0;
  if (!job->has_thread) {
    error_set(&job->error, ERROR_MACHINE, "cannot start a thread");
    mark_done(job);
  }
  return job;
}

bool job_done(const Job *job) {
  return atomic_load((atomic_bool *)&job->done);
}

bool job_wait(Job *job, double seconds) {
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  long long nanoseconds = deadline.tv_nsec + (long long)(seconds * 1e9);
  deadline.tv_sec += nanoseconds / 1000000000;
  deadline.tv_nsec = nanoseconds % 1000000000;
  pthread_mutex_lock(&lock);
  while (!job_done(job))
    if (pthread_cond_timedwait(&ended, &lock, &deadline) != 0) break;
  pthread_mutex_unlock(&lock);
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
  if (job->has_thread) pthread_join(job->thread, NULL);
  arena_free(job->arena);
}

int job_running_count(void) {
  return atomic_load(&running_count);
}

void job_set_notify(void (*notify)(void)) {
  pthread_mutex_lock(&lock);
  notify_end = notify;
  pthread_mutex_unlock(&lock);
}
