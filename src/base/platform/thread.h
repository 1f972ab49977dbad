// Threads and what they wait on. C11's own have no static initializer for a mutex, and the
// sanitizers do not follow them.
#pragma once

#include <pthread.h>
#include <stdbool.h>

typedef struct {
  pthread_t handle;
  bool started;
} Thread;

typedef pthread_mutex_t Mutex;
typedef pthread_cond_t Condition;
typedef pthread_once_t Once;

// None of these needs to be destroyed.
#define MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define CONDITION_INITIALIZER PTHREAD_COND_INITIALIZER
#define ONCE_INITIALIZER PTHREAD_ONCE_INIT

// False if the system has no more threads to give.
bool thread_start(Thread *thread, void *(*work)(void *), void *data);
// Returns at once if the thread is zeroed or did not start.
void thread_join(Thread *thread);
void thread_detach(Thread *thread);  // One that has started, and that nobody will join.
int thread_processors(void);
// Calls `work` if nobody has; returns when it is done.
void thread_once(Once *once, void (*work)(void));

void mutex_lock(Mutex *mutex);
bool mutex_try_lock(Mutex *mutex);  // False if it is held.
void mutex_unlock(Mutex *mutex);

// Lets go of `mutex` while it waits. False once clock_seconds() has reached `deadline`.
bool condition_wait_until(Condition *condition, Mutex *mutex, double deadline);
void condition_wake_all(Condition *condition);
