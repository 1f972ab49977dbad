#include "base/platform/thread.h"

#include <time.h>
#include <unistd.h>

#include "base/platform/clock.h"

bool thread_start(Thread *thread, void *(*work)(void *), void *data) {
  enum { STACK_BYTES = 8 << 20 };  // As on Linux; macOS would give a sixteenth of it.
  pthread_t handle;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  thread->started = pthread_create(&handle, &attributes, work, data) == 0;
  pthread_attr_destroy(&attributes);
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
#ifdef _WIN32
  long count = pthread_num_processors_np();
#else
  long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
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
#ifndef __GLIBC__
  // Other systems wait only by the calendar's clock.
  deadline += (double)clock_milliseconds_since_1970() / 1000 - clock_seconds();
#endif
  time_t whole = (time_t)deadline;
  struct timespec end = {whole, (long)((deadline - (double)whole) * 1e9)};
#ifdef __GLIBC__
  return pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &end) == 0;
#else
  return pthread_cond_timedwait(condition, mutex, &end) == 0;
#endif
}

void condition_wake_all(Condition *condition) {
  pthread_cond_broadcast(condition);
}
