#include "base/platform/thread.h"

#include <time.h>
#include <unistd.h>

bool thread_start(Thread *thread, void *(*work)(void *), void *data) {
  pthread_t handle;
  thread->started = pthread_create(&handle, NULL, work, data) == 0;
  if (thread->started) thread->handle = handle;
  return thread->started;
}

void thread_join(Thread *thread) {
  if (thread->started) pthread_join(thread->handle, NULL);
  thread->started = false;
}

void thread_detach(Thread *thread) {
  pthread_detach(thread->handle);
  thread->started = false;
}

int thread_processors(void) {
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 0 ? (int)count : 1;
}

void thread_once(Once *once, void (*work)(void)) {
  pthread_once(once, work);
}

void mutex_lock(Mutex *mutex) {
  pthread_mutex_lock(mutex);
}

bool mutex_try_lock(Mutex *mutex) {
  return pthread_mutex_trylock(mutex) == 0;
}

void mutex_unlock(Mutex *mutex) {
  pthread_mutex_unlock(mutex);
}

bool condition_wait_until(Condition *condition, Mutex *mutex, double deadline) {
  time_t whole = (time_t)deadline;
  struct timespec end = {whole, (long)((deadline - (double)whole) * 1e9)};
  return pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &end) == 0;
}

void condition_wake_all(Condition *condition) {
  pthread_cond_broadcast(condition);
}
